"""A text with its escapes undone, and the way back to its source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.source import Span


class Decoding:
    """An offset inside an escape maps to the start of that escape."""

    def __init__(self, source: str, escapes: Iterable[Edit]) -> None:
        """Each escape is a stretch of the source, with the text that it stands for. They are in source order."""
        escapes = list(escapes)
        self.text = apply_edits(source, escapes)
        # An empty escape before the first character spares each search a special case.
        self._source_starts, self._source_ends, self._starts, self._ends = [-1], [-1], [-1], [-1]
        for (start, end), text in escapes:
            self._starts.append(self._ends[-1] + start - self._source_ends[-1])
            self._ends.append(self._starts[-1] + len(text))
            self._source_starts.append(start)
            self._source_ends.append(end)

    def to_source(self, offset: int) -> int:
        """Source that stands for nothing, such as a joined line end, belongs to the character after it."""
        return self._in_source(offset, bisect_left(self._starts, offset) - 1)

    def character_in_source(self, offset: int) -> int:
        """As `to_source`, but past such source."""
        return self._in_source(offset, bisect_right(self._starts, offset) - 1)

    def from_source(self, offset: int) -> int:
        index = bisect_right(self._source_starts, offset) - 1
        past = offset - self._source_ends[index]
        return self._starts[index] if past < 0 else self._ends[index] + past

    def source_of(self, span: Span) -> Span:
        return Span(self.to_source(span.start), self.to_source(span.end))

    def place_of(self, source_span: Span) -> Span:
        return Span(self.from_source(source_span.start), self.from_source(source_span.end))

    def _in_source(self, offset: int, index: int) -> int:
        past = offset - self._ends[index]
        return self._source_starts[index] if past < 0 else self._source_ends[index] + past
