"""Finds the tables that are only words set in columns, such as a list of options."""

import re
from collections import Counter
from dataclasses import replace

from plainly.oracle.outline import Block

_MARGIN = re.compile(r"[ \t]*+(?:[#/*>!]++[ \t]++)?")
_OPTION_ROW = re.compile(r"--?\w[\w-]*+(?:(?:[ =]|, ?)[^\s,]++){0,4}(?:  +|\t+)\S")
# Two spaces after the end of a sentence are a habit, and no column.
_GAP = re.compile(r"(?<=[^\s.!?\"')])(?:  ++|\t++)(?=\S)")
_RIGHT_BORDER = re.compile(r"(?: [*#\\]+| //+|  \*/)$")
_LONGEST_ROW = 200


def with_column_tables(block: Block, text: str) -> Block:
    """As a table, the block is exempt by default, and no fix moves its words to another line."""
    if block.role not in ("paragraph", "item") or not re.search(r"\S(?:  |\t)", block.span.of(text)):
        return block
    start = text.rfind("\n", max(block.span.start - _LONGEST_ROW, 0), block.span.start) + 1
    own = text[start if block.span.start - start <= _LONGEST_ROW else block.span.start : block.span.end].split("\n")
    # The code before a comment, and a label before its text, are not a part of the block.
    own[0] = re.sub(r"[^\t]", " ", own[0][: block.span.start - start]) + own[0][block.span.start - start :]
    columns = Counter(column for line in own for column in _columns(line))
    is_table = any(_OPTION_ROW.match(line, _margin(line)) for line in own) or max(columns.values(), default=0) > 1
    return replace(block, role="table", room="line", in_columns=True) if is_table else block


def with_right_border(block: Block, text: str) -> Block:
    """For a comment in a box, or in a macro with aligned backslashes."""
    if block.home == "page":
        return block
    lines = (block.span.of(text) + text[block.span.end : block.span.end + _LONGEST_ROW].partition("\n")[0]).split("\n")
    return replace(block, in_columns=True) if any(_RIGHT_BORDER.search(line[-8:]) for line in lines) else block


def _margin(line: str) -> int:
    return margin.end() if (margin := _MARGIN.match(line)) else 0


def _columns(line: str) -> set[int]:
    return {len(line[: gap.end()].expandtabs()) for gap in _GAP.finditer(line, _margin(line) + 1, _LONGEST_ROW)}
