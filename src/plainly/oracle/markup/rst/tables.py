"""The two table forms of reStructuredText that are drawn with characters."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plainly.oracle.markup.indented_blocks import Line, end_of_paragraph

GRID_BORDER = re.compile(r"\+[-=]{2}[-=+]*\+$")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++$")
_RULE = re.compile(r"[-=+| ]*$")


def end_of_table(lines: Sequence[Line], index: int) -> int:
    """A simple table can have blank lines inside. A border with no text below it is its last line."""
    end = end_of_paragraph(lines, index)
    if GRID_BORDER.match(lines[index].text):
        return end
    while end < len(lines) and (end - 1 == index or not SIMPLE_BORDER.match(lines[end - 1].text)):
        end = end_of_paragraph(lines, end + 1)
    return end


def columns_of(row: Line, top: Line) -> list[int]:
    """Where the cells of a row start. A change of the text that moves one of them breaks the table."""
    if GRID_BORDER.match(top.text):
        return [bar.start() for bar in re.finditer(r"\|", row.text)]
    text = " " * (row.indent - top.indent) + row.text
    gaps = re.finditer(" +", top.text[: len(text)])
    return [gap.end() for gap in gaps if not text[gap.start() : gap.end()].strip() and text[gap.end() :][:1].strip()]


def cells_of(table: Sequence[Line]) -> Iterator[Line]:
    """Each line of each cell."""
    top = table[0]
    columns = [run.start() for run in re.finditer("=+", top.text)]
    for row in table:
        if _RULE.match(row.text):
            continue
        if GRID_BORDER.match(top.text):
            spans = [cell.span() for cell in re.finditer(r"[^|]+", row.text)]
        else:
            shift = row.indent - top.indent
            cuts = [column - shift for column in columns[: len(row.text) + shift] if 0 < column - shift < len(row.text)]
            spans = list(pairwise([0, *cuts, len(row.text)]))
        for start, end in spans:
            raw = row.text[start:end]
            if not _RULE.match(raw):
                yield row._replace(text=raw.strip(), start=row.start + end - len(raw.lstrip()))
