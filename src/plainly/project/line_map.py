"""Lines as git counts them, and where they go from one version of a text to another."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from plainly.alignment import Alignment

_CONTEXT = 3  # The lines on each side of a change that git and the code hosts show.


class GitLines:
    """Only a line feed ends a line, and a byte order mark is a part of the first one. Numbers start at 1."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, number: int) -> int:
        return self._starts[number - 1]

    def end(self, number: int) -> int:
        """Before the line end."""
        if number == len(self._starts):
            return len(self._text)
        feed = self._starts[number] - 1
        return feed - self._text.endswith("\r", self.start(number), feed)

    def byte_column(self, offset: int) -> int:
        return len(self._text[self.start(self.number(offset)) : offset].encode(errors="replace")) + 1


class LineMap:
    """Git can change the line ends between a commit and a working file, so those are no change."""

    def __init__(self, old: str, new: str) -> None:
        olds, news = (text.replace("\r\n", "\n").removesuffix("\n").split("\n") for text in (old, new))
        self._opcodes = Alignment(olds, news).get_opcodes()
        self._count = len(news)

    def new_line(self, old_line: int) -> int:
        """For a line that changed or went, the nearest one."""
        _, start, _, new_start, new_end = self._opcodes[self._index(old_line)]
        return min(new_start + old_line - start, max(new_end, new_start + 1), self._count)

    def keeps(self, first: int, last: int) -> bool:
        """Whether these old lines stand in the new text as they were, with nothing between them."""
        kind, _, end, _, _ = self._opcodes[self._index(first)]
        return kind == "equal" and last <= end

    @cached_property
    def changed(self) -> set[int]:
        """The new lines that a diff marks with a plus."""
        return {line for start, end in self._changes for line in range(start + 1, end + 1)}

    @cached_property
    def shown(self) -> set[int]:
        """The new lines that a diff shows. A code host takes a comment only on those."""
        return {line for start, end in self._changes for line in range(start + 1 - _CONTEXT, end + 1 + _CONTEXT)}

    @property
    def _changes(self) -> list[tuple[int, int]]:
        return [(start, end) for kind, _, _, start, end in self._opcodes if kind != "equal"]

    def _index(self, old_line: int) -> int:
        return min(bisect_left(self._opcodes, old_line, key=lambda opcode: opcode[2]), len(self._opcodes) - 1)
