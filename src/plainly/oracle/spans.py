"""A set of places in a source text."""

from bisect import bisect_right
from collections.abc import Iterable

from plainly.oracle.source import Span


class SpanSet:
    """Spans that overlap or touch count as one."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans: list[Span] = []
        for span in sorted(spans):
            if self._spans and span.start <= self._spans[-1].end:
                self._spans[-1] = Span(self._spans[-1].start, max(span.end, self._spans[-1].end))
            else:
                self._spans.append(span)

    def contains(self, span: Span) -> bool:
        return any(own.contains(span) for own in self._first_past(span.start))

    def overlaps(self, span: Span) -> bool:
        return any(own.overlaps(span) for own in self._first_past(span.start))

    def _first_past(self, offset: int) -> list[Span]:
        index = bisect_right(self._spans, offset, key=lambda span: span.end)
        return self._spans[index : index + 1]
