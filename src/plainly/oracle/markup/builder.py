"""Collects the prose of one block while a format walks its source."""

import re
import unicodedata
from array import array
from functools import cache

from plainly.oracle.literals import LITERAL
from plainly.oracle.outline import Block, Mark, Role, Room
from plainly.oracle.prose import ATOM, STOP, Prose
from plainly.oracle.source import Span

_SPACES = "\n\t\v\f\x85\xa0\u2002\u2003\u2007\u2009\u200a\u2028\u2029\u202f\u3000"
_PLAIN_FORMS = str.maketrans("’‘ʼ“”„\u2010\u2011" + _SPACES, "'''\"\"\"--" + " " * len(_SPACES))
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]+")
_DECOMPOSED = re.compile(r"\w[\u0300-\u036f]+")
_SPACE_RUN = re.compile("  +")
_MOST_KEPT = 1 << 18


class BlockBuilder:
    """Call the methods in source order. Source that no call covers is markup, and no rule sees it.

    `build` gives each format the same plain forms of quotes, spaces and accents, and masks bare URLs and paths.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self._pieces: list[str] = []
        self._starts = array("i")
        self._ends = array("i")
        self._marks: list[Mark] = []

    def copy(self, start: int, end: int) -> None:
        """Source that the reader sees as it is."""
        self._pieces.append(self._source[start:end].translate(_PLAIN_FORMS))
        offsets = _offsets_below(1 << end.bit_length())[start : end + 1] if end < _MOST_KEPT else range(start, end + 1)
        self._starts.extend(offsets[:-1])
        self._ends.extend(offsets[1:])

    def put(self, text: str, start: int, end: int) -> None:
        """Source that the reader sees as other text: an entity, an escape, a line break with the next prefix."""
        self._append(text.translate(_PLAIN_FORMS), start, end)

    def atom(self, start: int, end: int) -> None:
        """Source that counts as one word and is not prose."""
        self._append(ATOM, start, end)

    def stop(self, start: int, end: int) -> None:
        """Markup that ends a sentence."""
        self._append(STOP, start, end)

    def mark(self, mark: Mark) -> None:
        self._marks.append(mark)

    def build(self, span: Span, role: Role = "paragraph", room: Room = "blocks", prefix: str = "") -> Block | None:
        """None if the block shows nothing."""
        prose = Prose("".join(self._pieces), self._starts, self._ends)
        if not prose.text.isascii():
            prose = prose.substitute(_INVISIBLE, lambda _: "")
            prose = prose.substitute(_DECOMPOSED, lambda letter: unicodedata.normalize("NFC", letter))
        if "  " in prose.text:
            prose = prose.substitute(_SPACE_RUN, lambda _: " ")
        prose = prose.substitute(LITERAL, lambda _: ATOM)
        if not prose.text.strip():
            return None
        marks = [mark for mark in self._marks if not (_is_masked(mark.opener, prose) or _is_masked(mark.closer, prose))]
        return Block(prose, span, role, room, prefix, tuple(sorted(marks, key=lambda mark: mark.opener)))

    def _append(self, text: str, start: int, end: int) -> None:
        self._pieces.append(text)
        self._starts.extend([start] * len(text))
        self._ends.extend([end] * len(text))


@cache
def _offsets_below(limit: int) -> "array[int]":
    """To copy a slice is many times as fast as to count."""
    return array("i", range(limit))


def _is_masked(delimiter: Span, prose: Prose) -> bool:
    """Whether a literal runs across the delimiter, which is then a part of that path or name."""
    before = prose.index_at(delimiter.start) - 1
    return before >= 0 and prose.text[before] == ATOM and prose.ends[before] > delimiter.end
