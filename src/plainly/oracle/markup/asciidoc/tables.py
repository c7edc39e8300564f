"""Cuts a table into its cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from plainly.oracle.markup.asciidoc.attributes import Attributes
from plainly.oracle.markup.asciidoc.syntax import COMMENT, PREPROCESSOR, at_margin
from plainly.oracle.markup.indented_blocks import Line

_SPECIFIER = re.compile(
    r"(?:(?P<columns>\d{1,3})?(?:\.(?P<rows>\d{1,3}))?(?<=\d)(?P<operator>[*+]))?[<^>]?(?:\.[<^>])?(?P<style>[a-z])?"
)
_COLUMN = re.compile(r"(?:(\d{1,3})\*)?[^a-z]*+([a-z]?)")
_SPAN = re.compile(r"(?<!\S)(\d{1,3})(?:\.\d{1,3})?[*+][<^>.a-z]{0,4}[|!]")
_MOST_COLUMNS = 100  # In a wider table, the count of the columns starts again.


class Cell(NamedTuple):
    separator: int  # Its offset.
    column: int  # From 1.
    style: str  # A letter, such as "a" for blocks or "l" for literal text.
    lines: list[Line]


def holds_data(delimiter: str, attributes: Attributes) -> bool:
    """A program often reads the same rows, and a new comma would make a new cell."""
    return attributes.named.get("format", "psv" if delimiter[0] in "|!" else "csv") != "psv"


def cells_of(lines: Sequence[Line], delimiter: str, attributes: Attributes) -> Iterator[Cell]:
    """The first cell has what stands before the first separator, which is often a comment."""
    separator = re.compile(r"(?<!\\)" + re.escape(attributes.named.get("separator") or delimiter[0]))
    styles = _column_styles(attributes.named.get("cols") or str(_width(lines, separator)))
    grid = _Grid(len(styles))
    cell = Cell(lines[0].start if lines else 0, 0, "", [])
    for line in lines:
        start = 0
        for found in () if _is_outside(line) else separator.finditer(line.text):
            before = line.text[start : found.start()]
            word = before.rsplit(None, 1)[-1] if before[-1:].strip() else ""
            specifier = _SPECIFIER.fullmatch(word) if start == 0 or word != before else None
            cell.lines.append(_part(line, start, found.start() - len(word) * bool(specifier)))
            yield cell
            own = specifier.groupdict("") if specifier else {}
            column = grid.place(own)
            cell, start = (
                Cell(line.start + found.start(), column + 1, own.get("style") or styles[column], []),
                found.end(),
            )
        cell.lines.append(_part(line, start, len(line.text)))
    yield cell


def _is_outside(line: Line) -> bool:
    return bool(at_margin(COMMENT, line) or at_margin(PREPROCESSOR, line))


def _width(lines: Sequence[Line], separator: re.Pattern[str]) -> int:
    """With no `cols`, the first line has a cell for each column."""
    first = next((line.text for line in lines if line.text and not _is_outside(line)), "")
    return len(separator.findall(first)) + sum(int(span) - 1 for span in _SPAN.findall(first))


def _part(line: Line, start: int, end: int) -> Line:
    if start == 0:
        return line.before(end)
    raw = line.text[start:end]
    return Line(raw.strip(), line.start + end - len(raw.lstrip()), 0, "")


def _column_styles(cols: str) -> list[str]:
    cols = f"{cols}*" if cols.isdigit() else cols
    columns = (_COLUMN.match(column.strip()) for column in re.split("[,;]", cols))
    styles = chain.from_iterable(repeat(column[2], int(column[1] or 1)) for column in columns if column)
    return list(islice(styles, _MOST_COLUMNS)) or [""]


class _Grid:
    """Knows the column of the next cell. A cell can span columns and rows."""

    def __init__(self, width: int) -> None:
        self._free_from_row = [0] * width
        self._row = self._column = 0

    def place(self, specifier: dict[str, str]) -> int:
        free = self._free_from_row
        while self._column >= len(free) or free[self._column] > self._row:
            self._column += 1
            if self._column >= len(free):
                self._row, self._column = max(self._row + 1, min(free)), 0
        first = self._column
        self._column += int(specifier.get("columns") or 1)
        for column in range(first, min(self._column, len(free))):
            free[column] = self._row + int(specifier.get("rows") or 1)
        return first
