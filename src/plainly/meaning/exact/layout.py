"""Splits a passage into its paragraphs and list items."""

import re
from typing import Literal, NamedTuple

Marker = Literal["", "bullet", "number"]
_ITEM = re.compile(r" ?(?:> ?)*(?:(?P<bullet>[-*+•])|(?P<number>\d{1,3}|#)[.)]) ")


class Part(NamedTuple):
    text: str  # On one line, without its list marker.
    marker: Marker


def pieces_of(text: str) -> list[Part]:
    found: list[tuple[list[str], Marker]] = []
    is_open = False
    for line in text.split("\n"):
        item = _ITEM.match(line)
        # A wrapped line can start with a number and a full stop, so only a 1 breaks into a paragraph.
        if item and item["number"] not in (None, "1", "#") and is_open and not found[-1][1]:
            item = None
        if item:
            found.append(([line[item.end() :]], "bullet" if item["bullet"] else "number"))
        elif is_open:
            found[-1][0].append(line)
        else:
            found.append(([line], ""))
        is_open = bool(line.strip())
    return [Part(joined, marker) for lines, marker in found if (joined := " ".join(" ".join(lines).split()))]
