"""Reads the cells of a Jupyter notebook."""

import json

import msgspec

from plainly.gates.events import CellEdit
from plainly.oracle.source import BOM

SUFFIX = ".ipynb"


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]
    id: str = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def markdown_of(notebook: str) -> str:
    return "\n\n".join("".join(cell.source) for cell in _cells(notebook) if cell.cell_type == "markdown")


def edited_cell(edit: CellEdit, notebook: str) -> tuple[str, str]:
    """The type of the new cell, and the text that it replaces."""
    # A host numbers the cells of a notebook that has no ids.
    cells = (cell for number, cell in enumerate(_cells(notebook)) if edit.replaces == (cell.id or f"cell-{number}"))
    old = next(cells, _Cell("code", ""))
    return edit.cell_type or old.cell_type, "".join(old.source)


def _cells(notebook: str) -> list[_Cell]:
    try:
        # The outputs of a cell can hold NaN, which msgspec refuses.
        return msgspec.convert(json.loads(notebook.removeprefix(BOM)), _Notebook).cells
    except ValueError:  # An agent can build a notebook in steps. Its JSON is not our concern.
        return []
