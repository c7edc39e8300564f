"""Text as a reader sees it, with the source offsets of each character."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from plainly.oracle.memo import remembered
from plainly.oracle.source import Span

ATOM = "\ufffc"
"""Stands for something that counts as one word and that no rule reads: a code span, a URL, a quotation."""

STOP = "\n"
"""Stands for markup that ends a sentence, such as `<br>`. Each ordinary line break is a space."""


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    starts: "array[int]"
    ends: "array[int]"

    def span(self, start: int, end: int) -> Span:
        """The source of `text[start:end]`, which must not be empty."""
        return Span(self.starts[start], self.ends[end - 1])

    def index_at(self, offset: int) -> int:
        """The index of the first character that starts at or after a source offset."""
        return bisect_left(self.starts, offset)

    def slice(self, start: int, end: int) -> "Prose":
        return Prose(self.text[start:end], self.starts[start:end], self.ends[start:end])

    def substitute(self, pattern: re.Pattern[str], replacement: Callable[[str], str]) -> "Prose":
        """Replace each match. Each new character stands for the source of the whole match."""
        if not (matches := _matches(pattern, self.text)):
            return self
        pieces: list[str] = []
        starts, ends, position = array("i"), array("i"), 0
        for match in matches:
            new, source = replacement(match[0]), self.span(*match.span())
            pieces += [self.text[position : match.start()], new]
            starts += self.starts[position : match.start()] + array("i", [source.start]) * len(new)
            ends += self.ends[position : match.start()] + array("i", [source.end]) * len(new)
            position = match.end()
        rest = self.slice(position, len(self.text))
        return Prose("".join(pieces) + rest.text, starts + rest.starts, ends + rest.ends)

    def mapped(self, to_source: Callable[[int], int]) -> "Prose":
        return Prose(self.text, array("i", map(to_source, self.starts)), array("i", map(to_source, self.ends)))


@remembered
def _matches(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return list(pattern.finditer(text))
