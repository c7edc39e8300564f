"""Translates between our offsets and the positions of an editor, which usually count units of UTF-16."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from lsprotocol import types
from pygls.workspace import PositionCodec

from plainly.alignment import Alignment
from plainly.oracle.finding import Edit
from plainly.oracle.source import LINE_END, LINE_WITH_END, Span

_TOKEN = re.compile(r"\r\n|\w+|.", re.DOTALL)


class Positions:
    """pygls also ends a line at a form feed and at U+2028, and the protocol does not. So it only counts the units."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._text, self._count = text, codec.client_num_units
        line_ends = [match.span() for match in LINE_END.finditer(text)]
        self._starts = [0, *(end for _, end in line_ends)]
        self._ends = [*(start for start, _ in line_ends), len(text)]

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        before = self._text[self._starts[line] : offset]
        return types.Position(line, len(before) if before.isascii() else self._count(before))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start, end = self._starts[position.line], self._ends[position.line]
        units = accumulate(map(self._count, self._text[start : min(end, start + position.character)]))
        return start + bisect_right(list(units), position.character)

    def span(self, place: types.Range) -> Span:
        return Span(*sorted([self.offset(place.start), self.offset(place.end)]))

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(span), text) for span, text in edits]


def edits_between(old: str, new: str) -> Iterator[Edit]:
    """Small edits, so that the cursor, the marks and the folds of the editor stay where they are."""
    old_lines, new_lines = LINE_WITH_END.findall(old), LINE_WITH_END.findall(new)
    starts = list(accumulate(map(len, old_lines), initial=0))
    for kind, first, last, new_first, new_last in Alignment(old_lines, new_lines).get_opcodes():
        if kind != "equal":
            yield _trimmed(Span(starts[first], starts[last]), old, "".join(new_lines[new_first:new_last]))


def _trimmed(span: Span, source: str, text: str) -> Edit:
    old, new = _TOKEN.findall(span.of(source)), _TOKEN.findall(text)
    head = _shared_start(old, new)
    tail = _shared_start(old[len(head) :][::-1], new[len(head) :][::-1])
    before, after = sum(map(len, head)), sum(map(len, tail))
    return Edit(Span(span.start + before, span.end - after), text[before : len(text) - after])


def _shared_start(old: list[str], new: list[str]) -> list[str]:
    return [token for token, _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))]
