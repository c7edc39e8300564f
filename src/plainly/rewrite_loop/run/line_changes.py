"""Turns the changes of blocks into changes of whole lines, which is what a code host can suggest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainly.oracle.finding import edited_part
from plainly.oracle.source import Span
from plainly.project.line_map import GitLines
from plainly.rewrite_loop.run.block_changes import BlockChange

_LINE_END = re.compile(r"(\r?\n)")


class LineChange(NamedTuple):
    """It has all of the change of each of its blocks, and it shares no line with another. So it can apply alone."""

    first: int
    last: int
    text: str  # Without the last line end. An empty text deletes the lines.
    blocks: list[BlockChange]


def line_changes(original: str, changes: Sequence[BlockChange]) -> Iterator[LineChange]:
    lines = GitLines(original)
    for blocks in _sharing_lines(changes, lines):
        first, last = lines.number(blocks[0].edit.span.start), lines.number(blocks[-1].edit.span.end)
        part = Span(lines.start(first), max(lines.end(last), blocks[-1].edit.span.end))
        old, new = part.of(original), edited_part(original, part, [block.edit for block in blocks])
        if old.endswith("\n") and part.end == len(original):  # No line follows the last line end of a file.
            old, new = (re.sub(r"\r?\n\Z", "", text) for text in (old, new))
        yield LineChange(*_without_same_lines(first, old, new), blocks)


def _sharing_lines(changes: Sequence[BlockChange], lines: GitLines) -> list[list[BlockChange]]:
    """Two cells of a table can stand on one line, and the change of a deleted block reaches to its neighbours."""
    groups: list[list[BlockChange]] = []
    for change in changes:
        if groups and lines.number(change.edit.span.start) <= lines.number(groups[-1][-1].edit.span.end):
            groups[-1].append(change)
        else:
            groups.append([change])
    return groups


def _without_same_lines(first: int, old: str, new: str) -> tuple[int, int, str]:
    """Each side keeps a line, and the new side keeps some text, because one empty line would be a deletion."""
    olds, news = _LINE_END.split(old), _LINE_END.split(new)  # Lines and line ends take turns.
    while min(len(olds), len(news)) > 1 and olds[-2:] == news[-2:] and any(news[:-2]):
        del olds[-2:], news[-2:]
    while min(len(olds), len(news)) > 1 and olds[:2] == news[:2] and any(news[2:]):
        del olds[:2], news[:2]
        first += 1
    return first, first + len(olds) // 2, "".join(news)
