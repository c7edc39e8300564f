"""Block rules for the four kinds of table in Pandoc, and for their captions."""

import re
from itertools import pairwise

from plainly.oracle.markup.markdown import leaves
from plainly.oracle.markup.markdown.pandoc.blocks import tie_to_block_above
from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.source import Span

_GRID_BORDER = re.compile(r"\+(?:[-=:]++\+)++[ \t]*+$")
_GRID_LINE = re.compile(r"[+|]")
_GRID_CELL = re.compile(r"[^|]++")
_PIPE_RULE = re.compile(r"(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?:[|+][ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*+$")
_PIPE_ROW = re.compile(r"[^|]*+\|")
_DASHES = re.compile(r"-++(?:[ \t]++-++)*+[ \t]*+$")
_COLUMNS = re.compile(r"-++(?:[ \t]++-++)++[ \t]*+$")
_LAST_RULE_OR_CODE = r"(?m)^[ \t>]*+(?:--++(?:[ \t]++-++)*+[ \t]*+(?=\n[ \t>]*+(?:\n|:|Table:|\Z)|\Z)|```)"
_NO_ROW = re.compile(r"#{1,6} |```|:::|[-*+] ")
_TABLE_END = re.compile(r":::|```")
_NO_TEXT = re.compile(r"[-=+: \t]*+")
_CAPTION = re.compile(r"[Tt]able:[ \t]*+(?=\S)")


def table(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """A simple table can start with what looks like indented code, if its first column aligns on the right."""
    if line + 1 >= end or state.sCount[line + 1] < state.blkIndent or state.is_code_block(line + 1):
        return False
    if state.match(_COLUMNS, line + 1) and not state.match(_NO_ROW, line) and not state.match(_DASHES, line):
        return _read_simple(state, line, end)
    if state.is_code_block(line):
        return False
    if state.match(_GRID_BORDER, line):
        return _read_grid(state, line, _after(state, _GRID_LINE, line, end))
    if not state.match(_PIPE_RULE, line + 1) or not state.match(_PIPE_ROW, line):
        return False
    state.line = _after(state, _PIPE_ROW, line, end)
    for row in (line, *range(line + 2, state.line)):
        leaves.add_row(state, row)
    return True


def ruled(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """A table between two lines of dashes. Blank lines can part its rows."""
    if not state.match(_DASHES, line) or line + 1 == end or state.isEmpty(line + 1):
        return False
    closer = state.ahead.find(_LAST_RULE_OR_CODE, state.eMarks[line], state.eMarks[end - 1])
    if closer is None or closer.of(state.src).endswith("`"):
        return False
    lines = range(line, state.line_at(closer.end) + 1)
    # The dashes that show the columns stand above the first blank line. With none, these are rules between slides.
    for later in lines:
        if state.match(_COLUMNS, later):
            return _read_columns(state, lines, later)
        if state.isEmpty(later) or state.match(_NO_ROW, later) or (later > line and state.match(_DASHES, later)):
            break
    return False


def caption(state: BlockState, line: int, end: int, silent: bool) -> bool:
    label = state.match(_CAPTION, line)
    if label:
        tie_to_block_above(state, line)
        state.add_landmark("caption", line)
        leaves.read_paragraph(state, label.end(), line, line)
        state.leaves[-1].keep_to_one_paragraph()
    return label is not None


def _after(state: BlockState, row: re.Pattern[str], line: int, end: int) -> int:
    return next((later for later in range(line + 1, end) if not state.match(row, later)), end)


def _read_simple(state: BlockState, line: int, end: int) -> bool:
    ends = (later for later in range(line + 2, end) if state.isEmpty(later) or state.match(_TABLE_END, later))
    return _read_columns(state, range(line, next(ends, end)), line + 1)


def _read_columns(state: BlockState, lines: range, rule: int) -> bool:
    dashes = state.src[state.bMarks[rule] : state.eMarks[rule]]
    columns = [run.start() for run in re.finditer("-+", dashes)][1:]
    for line in lines:
        start, end = state.bMarks[line], state.eMarks[line]
        cuts = [start + column for column in columns[: end - start] if state.start_of(line) < start + column < end]
        cells = [Span(*cell) for cell in pairwise([state.start_of(line), *cuts, end])]
        # Pandoc cuts a line at fixed columns, so a word that moves can go to another cell.
        sizes = [len(cell.of(state.src).split()) for cell in cells[:-1]]
        starts_in_a_word = [not state.src[cut - 1].isspace() for cut in cuts]
        state.add_landmark(f"row {sizes} {starts_in_a_word}", line)
        _add_cells(state, line, cells)
    state.line = lines.stop
    return True


def _read_grid(state: BlockState, first: int, after: int) -> bool:
    in_code: set[int] = set()  # The columns of the cells that have an open fence.
    for line in range(first, after):
        start = state.start_of(line)
        cells = {cell.start() - start: cell for cell in _GRID_CELL.finditer(state.src, start, state.eMarks[line])}
        state.add_landmark(f"row {list(cells)} {state.eMarks[line] - start}", line)
        fences = {column for column, cell in cells.items() if cell[0].lstrip().startswith("```")}
        prose = (cell for column, cell in cells.items() if column not in in_code and column not in fences)
        _add_cells(state, line, [Span(*cell.span()) for cell in prose])
        in_code ^= fences
    state.line = after
    return True


def _add_cells(state: BlockState, line: int, cells: list[Span]) -> None:
    for cell in cells:
        if not _NO_TEXT.fullmatch(state.src, *cell):
            state.add_leaf(cell, range(line, line + 1), "line", "table")
            state.leaves[-1].in_columns = True
