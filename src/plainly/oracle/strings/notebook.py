"""Finds the cells of a Jupyter notebook."""

import re

import msgspec

from plainly.errors import BrokenDataError
from plainly.oracle.source import BOM, Span
from plainly.oracle.strings.json_strings import json_strings, load_json
from plainly.oracle.strings.spelling import NEXT_ITEM
from plainly.oracle.strings.string_map import String

_SPACE_BEFORE_ITEM = re.compile(r'\[(\s*+)"\Z')
_LONGEST_SPACE = 200


class Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    id: str | None = None


class _Notebook(msgspec.Struct):
    cells: list[Cell]


def cells_of(source: str, path: str) -> list[Cell]:
    if not source.removeprefix(BOM).strip():  # An editor starts a notebook as an empty file.
        return []
    try:
        return msgspec.convert(load_json(source, path), _Notebook).cells
    except msgspec.ValidationError as error:
        raise BrokenDataError(
            f"{path}: this is not a notebook of format 4 ({error}). Save it again with Jupyter, or exclude it."
        ) from error


def notebook_strings(source: str, path: str) -> list[String]:
    """One string for each cell, from its first line to its last."""
    cells = cells_of(source, path)
    spans: dict[int, Span] = {}
    for keys, span in json_strings(source):
        match keys:
            case ("cells", int(index), "source") | ("cells", int(index), "source", 0):
                spans[index] = span
            case ("cells", int(index), "source", int()) if index in spans:
                spans[index] = Span(spans[index].start, span.end)
    return sorted(
        String(span, "json", 0, _line_break(source, span), index + 1, cell.cell_type)
        for index, span in spans.items()
        if index < len(cells) and any((cell := cells[index]).source)
    )


def _line_break(source: str, cell: Span) -> str:
    """In a list, each new line gets an item of its own, as Jupyter writes it."""
    opener = _SPACE_BEFORE_ITEM.search(source, max(cell.start - _LONGEST_SPACE, 0), cell.start)
    if opener is None:
        return ""
    if known := re.compile(rf"(?<!\\)(?:\\r)?\\n{NEXT_ITEM.pattern}").search(source, *cell):
        return known[0]
    return f'\\n",{opener[1] or " "}"'
