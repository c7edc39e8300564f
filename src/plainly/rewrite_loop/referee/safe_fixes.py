"""What the safe fixes changed before any writer saw the text."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from plainly.alignment import Alignment
from plainly.oracle.source import Lines, Span
from plainly.oracle.strings.string_map import StringMap

_WORD = re.compile(r"(?<!\S)[^\w\s]*\w\S*")  # Not a comment marker or a quote marker, which a new wrap moves.
_LONGEST_QUOTE = 60


class SafeFix(NamedTuple):
    line: int  # In the original.
    old: str
    new: str
    offset: int  # In the fixed text.

    def __str__(self) -> str:
        old, new = (text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} ..." for text in self[1:3])
        return f'"{old}" to "{new}"' if new else f'"{old}" removed'

    def as_json(self) -> dict[str, object]:
        return {"line": self.line, "old": self.old, "new": self.new}


def safe_fixes(before: StringMap, after: StringMap) -> list[SafeFix]:
    if after.source == before.source:
        return []
    old, new = (list(_WORD.finditer(one.text)) for one in (before, after))
    lines = Lines(before.source)
    return [
        SafeFix(
            lines.position(before.character_in_source(old[min(start, len(old) - 1)].start()))[0],
            " ".join(word[0] for word in old[start:end]),
            " ".join(word[0] for word in new[new_start:new_end]),
            after.character_in_source(new[new_start].start()) if new_start < len(new) else len(after.source),
        )
        for kind, start, end, new_start, new_end in Alignment([w[0] for w in old], [w[0] for w in new]).get_opcodes()
        if kind != "equal"
    ]


def fixes_in(fixes: Sequence[SafeFix], span: Span) -> Sequence[SafeFix]:
    first, last = (bisect_left(fixes, offset, key=lambda fix: fix.offset) for offset in span)
    return fixes[first:last]
