"""Block rules for running text. markdown-it's own rules for these blocks keep no offsets."""

import re

from markdown_it import rules_block

from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.source import Span

_UNDERLINE = re.compile(r"(?:=++|-++)[ \t]*$")
_HEADING = re.compile(r"#{1,6}(?:[ \t]+|$)")
_TASK_BOX = re.compile(r"\[[ xX]\](?:[ \t]+|$)")
_CELL = re.compile(r"(?:\\.|[^|])++")


def paragraph(state: BlockState, line: int, end: int, silent: bool) -> bool:
    start = state.start_of(line)
    in_new_item = (
        state.tokens
        and state.tokens[-1].type == "list_item_open"
        and state.containers[-1].start > (state.eMarks[line - 1] if line else -1)
    )
    if in_new_item and (box := state.match(_TASK_BOX, line)):
        start = box.end()
    read_paragraph(state, start, line, line)
    return True


def read_paragraph(state: BlockState, start: int, first: int, last: int) -> None:
    """Reads a paragraph that holds at least the lines from `first` to `last`."""
    parent, state.parentType = state.parentType, "paragraph"
    line = state.line_after(last)
    while line < state.lineMax and not state.isEmpty(line) and not _is_underline(state, line):
        if _interrupts(state, line):
            break
        line = state.line_after(line)
    state.parentType = parent
    span = Span(start, state.eMarks[line - 1])
    if line < state.lineMax and _is_underline(state, line):
        state.add_landmark("heading", first)
        state.add_leaf(span, range(first, line), "line", "heading")
        line += 1
    else:
        state.add_leaf(span, range(first, line))
    state.line = line


def heading(state: BlockState, line: int, end: int, silent: bool) -> bool:
    marker = state.match(_HEADING, line)
    if marker and not silent:
        title = state.src[marker.end() : state.eMarks[line]].rstrip()
        bare = title.rstrip("#")
        length = len(title if bare[-1:].strip() else bare)
        state.add_landmark("heading", line)
        state.add_leaf(Span(marker.end(), marker.end() + length), range(line, line + 1), "line", "heading")
        state.line = line + 1
    return marker is not None


def table(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if not rules_block.table(state, line, end, True):
        return False
    if not silent:
        add_row(state, line)
        line += 2
        while line < end and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent:
            if state.is_code_block(line) or _interrupts(state, line, "blockquote"):
                break
            add_row(state, line)
            line += 1
        state.line = line
    return True


def add_row(state: BlockState, line: int) -> None:
    state.add_landmark("table", line)
    for cell in _CELL.finditer(state.src, state.start_of(line), state.eMarks[line]):
        state.add_leaf(Span(*cell.span()), range(line, line + 1), "line", "table")


def _is_underline(state: BlockState, line: int) -> bool:
    return (
        bool(state.match(_UNDERLINE, line)) and state.sCount[line] >= state.blkIndent and not state.is_code_block(line)
    )


def _interrupts(state: BlockState, line: int, chain: str = "paragraph") -> bool:
    # A block quote gives its lazy lines a negative indent, after it has made this check.
    return state.sCount[line] >= 0 and any(
        rule(state, line, state.lineMax, True) for rule in state.md.block.ruler.getRules(chain)
    )
