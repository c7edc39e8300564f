"""Keeps a result small. A host cuts a long one blindly, and each character costs the agent a part of its context."""

import json
import textwrap
from collections.abc import Collection, Iterable
from typing import TypeVar

from plainly.servers.mcp.tool import Json

Item = TypeVar("Item")

MOST_CHARACTERS = 30_000
ROOM_FOR_A_PAGE = 16_000  # Of the one list that a caller can page through. The other keys share the rest.
_ROOM_FOR_A_DIFF = 12_000
_ROOM_FOR_NOTES = 500
_ROOM_FOR_WORDS = 120


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def first_within(items: Iterable[Item], room: int, *, at_least: int = 0) -> list[Item]:
    taken: list[Item] = []
    for item in items:
        room -= len(as_text(item)) + 1
        if room < 0 and len(taken) >= at_least:
            break
        taken.append(item)
    return taken


def fitted(result: Json, advice: str = "", *, whole: Collection[str] = ()) -> Json:
    """Cut the ends of the longest lists, and say so. The lists that `whole` names stay as they are."""
    lists = {key: value for key, value in result.items() if isinstance(value, list) and key not in whole}
    # A text that the caller sent comes back whole, and it takes no room from the findings on it.
    others = {key: value for key, value in result.items() if key not in lists and key != "text"}
    room = max(MOST_CHARACTERS - _ROOM_FOR_NOTES - len(as_text(others)), _ROOM_FOR_NOTES * len(lists))
    sizes = {key: len(as_text(items)) for key, items in lists.items()}
    kept: Json = {}
    for key in sorted(lists, key=sizes.__getitem__):  # What a short list does not use goes to the longer ones.
        kept[key] = first_within(lists[key], room // (len(lists) - len(kept)))
        room -= len(as_text(kept[key]))
    omitted = {key: len(items) - len(kept[key]) for key, items in lists.items() if len(kept[key]) < len(items)}
    if not omitted:
        return result
    note = f'The result was too long, so "omitted" counts the entries that it lacks. {advice}'.rstrip()
    return result | kept | {"omitted": result.get("omitted", {}) | omitted, "notes": [*kept.get("notes", ()), note]}


def short_diff(diff: str) -> str:
    """The first whole hunks of a long diff."""
    if len(diff) <= _ROOM_FOR_A_DIFF:
        return diff
    head, *hunks = diff.split("\n@@ ")
    shown = first_within(hunks, _ROOM_FOR_A_DIFF)
    return "\n@@ ".join([head, *shown]) + f"\n[The diff is cut here. Hunks that it lacks: {len(hunks) - len(shown)}.]\n"


def short_finding(finding: Json) -> Json:
    """The words of a finding can be a whole paragraph. Their opening is enough to find it, and to leave it."""
    if len(finding["words"]) <= _ROOM_FOR_WORDS:
        return finding
    return finding | {
        "words": textwrap.shorten(finding["words"], _ROOM_FOR_WORDS, placeholder=" ...", break_on_hyphens=False)
    }
