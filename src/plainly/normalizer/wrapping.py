"""Keeps a fixed paragraph as narrow as it was."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from plainly.normalizer.layout import (
    HARD_BREAK,
    OPENS_BLOCK,
    WORD,
    Frame,
    frame_of,
    line_widths,
    usual_width,
    width_limit,
)
from plainly.oracle.document import Document
from plainly.oracle.finding import Edit, edited_part
from plainly.oracle.outline import Block
from plainly.oracle.source import Span
from plainly.oracle.structure import Shift

_SPLIT_WORD = re.compile(r"\w-")


class Overflow(NamedTuple):
    block: Span  # In the text before the fixes.
    wrap: Edit | None  # For the text after them. None if no wrap makes the block narrow enough.


def overflows(before: Document, after: Document, edits: Sequence[Edit], allowed: Sequence[Span]) -> Iterator[Overflow]:
    """The blocks that the edits made too wide. A wrap stays inside the spans of `allowed`."""
    strings = before.strings
    decoded_edits, decoded_allowed = list(map(strings.read, edits)), list(map(strings.place_of, allowed))
    for block, wrap in _overflows(before.decoded, after.decoded, decoded_edits, decoded_allowed):
        yield Overflow(strings.source_of(block), wrap and after.strings.written(wrap))


def _overflows(before: Document, after: Document, edits: list[Edit], allowed: list[Span]) -> Iterator[Overflow]:
    shift, usual = Shift(edits), usual_width(before)
    edited = {before.paragraph_at(edit.span.start): edit.span for edit in edits}
    for paragraph, place in edited.items():
        if paragraph is None or place.contains(paragraph.block.span):
            continue
        block, limit = paragraph.block, width_limit(before, paragraph.block, usual)
        if limit is None:
            continue
        # A line that was too wide before, such as one with a long URL, can grow.
        too_wide, span = sum(width > limit for width in line_widths(before, block.span)), shift.around(block.span)
        if sum(width > limit for width in line_widths(after, span)) <= too_wide:
            continue
        if not _has_room(before, block):
            yield Overflow(block.span, None)
            continue
        free = shift.around(allowed[bisect_right(allowed, place.start, key=lambda one: one.start) - 1])
        wrapper = _Wrapper(after, span, frame_of(before, block, usual, block.room, block.span.start), limit, free)
        breaks = wrapper.breaks()
        yield Overflow(block.span, _as_one(after.source, breaks) if breaks and wrapper.too_wide <= too_wide else None)


def _has_room(document: Document, block: Block) -> bool:
    """A docstring or a block comment on one line stays on one line."""
    (first, _), (last, _) = map(document.lines.position, block.span)
    closer = document.source[block.span.end : document.lines.span(last).end].strip()
    return block.room != "line" and not (first == last and closer and block.home != "page")


class _Wrapper:
    """Pushes the words that do not fit to the next line. It pulls no word back, so the diff stays small."""

    def __init__(self, document: Document, block: Span, frame: Frame, limit: int, free: Span) -> None:
        self._source = document.source
        self._is_comment = document.format.is_code
        self._frame = frame
        self._limit = limit
        self._free = free
        self._lines = list(_lines(document, block, frame))
        self.too_wide = 0

    def breaks(self) -> list[Edit]:
        edits: list[Edit] = []
        carried = 0  # The width of the words that come from the line above, with the space after them.
        for index, (line, text) in enumerate(self._lines):
            used = text.start - line.start + carried
            start = text.start
            while used + line.end - start > self._limit and (gap := self._last_gap(Span(start, text.end), used)):
                edits.append(Edit(gap, self._frame.line_end + self._frame.wrap_prefix))
                start, used = gap.end, len(self._frame.wrap_prefix)
            self.too_wide += used + line.end - start > self._limit
            join = self._join(index, used + text.end - start) if start > text.start else None
            carried = text.end - start + 1 if join else 0
            edits += [Edit(join, " ")] if join else []
        return edits

    def _last_gap(self, text: Span, used: int) -> Span | None:
        if text.end > self._free.end:  # The rest of the line would stand alone, and it is not ours to move.
            return None
        if _SPLIT_WORD.fullmatch(self._source, text.end - 2, text.end):  # Its second half must start the next line.
            return None
        words = list(WORD.finditer(self._source, *text))
        gaps = [Span(left.end(), right.start()) for left, right in pairwise(words) if not OPENS_BLOCK.match(right[0])]
        fitting = (gap for gap in reversed(gaps) if self._limit // 2 <= used + gap.start - text.start <= self._limit)
        return next((gap for gap in fitting if self._free.contains(gap)), None)

    def _join(self, index: int, used: int) -> Span | None:
        """The line break after a line, if it can become a space."""
        if index + 1 == len(self._lines):
            return None
        (line, text), (_, following) = self._lines[index : index + 2]
        gap, first = Span(text.end, following.start), WORD.match(self._source, *following)
        whole = line.of(self._source)
        is_chosen = HARD_BREAK.search(whole) or whole.endswith(":") or self._frame.sentence_lines
        # In a comment, the line after a sentence or a bracket is often a new point.
        is_chosen = is_chosen or (self._is_comment and whole.endswith((".", ")")))
        needs_a_line = first is None or used + 1 + len(first[0]) > self._limit
        return gap if self._free.contains(gap) and not is_chosen and not needs_a_line else None


def _lines(document: Document, block: Span, frame: Frame) -> Iterator[tuple[Span, Span]]:
    """Each line of a block, and the part of it that holds the words."""
    first, last = (document.lines.position(offset)[0] for offset in block)
    margin = re.compile("".join(rf"[ \t]*(?:{re.escape(marker)})?" for marker in frame.prefix.split()) + r"[ \t]*")
    for number in range(first, last + 1):
        line = document.lines.span(number)
        lead = margin.match(document.source, *line)
        start = block.start if number == first or lead is None else lead.end()
        yield line, Span(start, start + len(document.source[start : min(line.end, block.end)].rstrip()))


def _as_one(source: str, edits: list[Edit]) -> Edit:
    part = Span(edits[0].span.start, edits[-1].span.end)
    return Edit(part, edited_part(source, part, edits))
