"""The markup that a scanner finds in running text. What lies between two pieces is plain text."""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import Literal, NamedTuple

from plainly.oracle.source import Span

Kind = Literal[
    "put",  # Shows as its value: an entity or an escape.
    "atom",  # Shows as one word that is not prose.
    "stop",  # Ends a sentence.
    "hidden",  # Shows as nothing.
    "comment",
    "code",  # A block that is not prose.
    "open",  # A tag, whose value is the name of its element.
    "close",
    "empty",
]

_BACKTICKS = re.compile("`+")


class Markup(NamedTuple):
    start: int
    end: int
    kind: Kind
    value: str = ""
    body: Span | None = None  # The text of a comment.


class Lookahead:
    """Finds closers. It remembers each answer, so that a thousand openers with no closer cost one search."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[str, tuple[int, Span | None]] = {}

    def find(self, pattern: str, start: int, end: int) -> Span | None:
        origin, found = self._known.get(pattern, (len(self._text) + 1, None))
        if start < origin or (found is not None and start > found.start):
            match = re.compile(pattern, re.IGNORECASE).search(self._text, start)
            found = Span(*match.span()) if match else None
            self._known[pattern] = start, found
        return found if found is not None and found.end <= end else None


class CodeSpans:
    """Pairs the runs of backticks in one paragraph."""

    def __init__(self, text: str, paragraph: Span) -> None:
        self._runs: defaultdict[int, list[int]] = defaultdict(list)
        for run in _BACKTICKS.finditer(text, *paragraph):
            self._runs[len(run[0])].append(run.start())

    def end_of(self, opener: Span) -> int | None:
        length = opener.end - opener.start
        starts = self._runs[length]
        index = bisect_left(starts, opener.end)
        return starts[index] + length if index < len(starts) else None
