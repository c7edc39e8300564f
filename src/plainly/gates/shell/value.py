"""A string of the shell, which knows where in the command its characters come from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from plainly.oracle.source import Span

_HOLE = "\0"  # No real string of the shell has this character.
_ONE_HOLE = f"{_HOLE}[^{_HOLE}]*{_HOLE}"
UNKNOWN_PART = re.compile(f"{_ONE_HOLE}(?:\n?{_ONE_HOLE})*")
_MOST_CHARACTERS = 1_000_000  # `a=$a$a` doubles a value, and real arguments are far smaller.


class Fragment(NamedTuple):
    text: str
    origin: int | None  # Its offset in the command, if it stands there unchanged, in quotes or in a heredoc.


@dataclass(frozen=True)
class Value:
    pieces: tuple[Fragment, ...] = ()

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def known(self) -> bool:
        return _HOLE not in self.text

    @cached_property
    def origins(self) -> dict[Span, int]:
        """The offset in the command of each stretch of the text that a repair can change."""
        return {
            Span(start, start + len(text)): origin
            for (text, origin), start in zip(self.pieces, self._starts, strict=False)
            if origin is not None
        }

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(piece.text) for piece in self.pieces), initial=0))

    def cut(self, start: int, end: int | None = None) -> "Value":
        end = len(self.text) if end is None else min(end, len(self.text))
        pieces: list[Fragment] = []
        for index in range(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)):
            (text, origin), offset = self.pieces[index], self._starts[index]
            first = max(start - offset, 0)
            pieces += literal(text[first : end - offset], None if origin is None else origin + first).pieces
        return Value(tuple(pieces))


def literal(text: str, origin: int | None = None) -> Value:
    return Value((Fragment(text, origin),) if text else ())


def unknown(name: object = "") -> Value:
    """A value that only a run can give. Two with one name are equal, so a file at `$(mktemp)` can be followed."""
    return literal(f"{_HOLE}{str(name).replace(_HOLE, '')}{_HOLE}")


def unknown_lines(name: object) -> Value:
    """The output of a program. Its line end keeps the text after it on a line of its own."""
    return joined([unknown(name), literal("\n")])


def joined(values: Iterable[Value], separator: str = "") -> Value:
    pieces: list[Fragment] = []
    length = 0
    for index, value in enumerate(values):
        pieces += (*literal(separator if index else "").pieces, *value.pieces)
        length += len(value.text)
        if length > _MOST_CHARACTERS:
            return unknown()
    return Value(tuple(pieces))
