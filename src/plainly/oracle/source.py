"""Places in a source text. An offset counts code points in the text as it was saved."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")
LINE_WITH_END = re.compile(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+")


class Span(NamedTuple):
    """A half-open range of offsets."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Lines:
    """Turns offsets into lines and columns, which start at 1. A byte order mark is not a column."""

    def __init__(self, text: str) -> None:
        line_ends = list(LINE_END.finditer(text))
        self._starts = [int(text.startswith(BOM)), *(match.end() for match in line_ends)]
        self._ends = [*(match.start() for match in line_ends), len(text)]

    def __len__(self) -> int:
        return len(self._starts)

    def position(self, offset: int) -> tuple[int, int]:
        line = max(bisect_right(self._starts, offset), 1)
        return line, offset - self._starts[line - 1] + 1

    def span(self, line: int) -> Span:
        """The line without its line end."""
        return Span(self._starts[line - 1], self._ends[line - 1])


class Excerpt:
    """Pieces of a source, joined so that a parser can read them as one text: a comment without its markers, say."""

    def __init__(self, source: str, pieces: Iterable[Span]) -> None:
        self._pieces = list(pieces)
        self._starts = list(accumulate((piece.end - piece.start for piece in self._pieces[:-1]), initial=0))
        self.text = "".join(piece.of(source) for piece in self._pieces)

    def to_source(self, offset: int) -> int:
        """An offset between two pieces maps to the start of the later one."""
        index = bisect_right(self._starts, offset) - 1
        return self._pieces[index].start + offset - self._starts[index]


def with_plain_line_ends(source: str) -> Excerpt:
    """The source with no byte order mark and with LF line ends, which is the only form that a format reads."""
    cuts = [match.end() for match in re.finditer("\r\n", source)]
    starts = [int(source.startswith(BOM)), *cuts]
    ends = [*(cut - 1 for cut in cuts), len(source)]
    excerpt = Excerpt(source, map(Span, starts, ends))
    excerpt.text = excerpt.text.replace("\r", "\n")
    return excerpt
