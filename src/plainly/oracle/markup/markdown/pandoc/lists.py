"""Block rules for definitions, and for lists with letters, Roman numerals or the labels of examples."""

import re

from markdown_it import rules_block

from plainly.oracle.markup.markdown import containers
from plainly.oracle.markup.markdown.pandoc.blocks import tie_to_block_above
from plainly.oracle.markup.markdown.state import BlockState

_NUMERAL = r"(?:\d{1,9}|#|@[\w-]*+|[a-zA-Z]|(?=[ivxlcdm])m*+(?:c[md]|d?c*+)(?:x[cl]|l?x*+)(?:i[xv]|v?i*+)"
_NUMERAL += r"|(?=[IVXLCDM])M*+(?:C[MD]|D?C*+)(?:X[CL]|L?X*+)(?:I[XV]|V?I*+))"
# "B. Russell" and "p. 3" open no list.
_MARKER = re.compile(rf"(?![A-Z]\. \S|p\. \d)(?:\({_NUMERAL}\)|{_NUMERAL}[.)])(?:[ \t]++|$)")
_DEFINITION = re.compile(r"[:~](?:[ \t]++|$)")


def common_list(state: BlockState, line: int, end: int, silent: bool) -> bool:
    # In an item, each marker at the start of a line ends the paragraph.
    return (silent and _ends_an_item(state, line)) or rules_block.list_block(state, line, end, silent)


def fancy_item(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if silent:
        return _ends_an_item(state, line)
    marker = state.match(_MARKER, line)
    if marker is None:
        return False
    if marker[0].strip("(.) \t") not in ("a", "A", "i", "I", "1"):
        tie_to_block_above(state, line)
    # A rewrite can add an item, but one of this kind would come from a wrap.
    state.add_landmark("fancy marker", line)
    width = len(marker[0].expandtabs(4))
    containers.read_hanging(state, "item", marker, min(width, 4) if "@" in marker[0] else width, end)
    return True


def definition(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """Also the caption of a table, which has the same marker and must stay one paragraph."""
    if not silent and state.match(_DEFINITION, line):
        tie_to_block_above(state, line)
    first = len(state.leaves)
    found = containers.definition(state, line, end, silent, _DEFINITION)
    for leaf in state.leaves[first : first + 1]:
        leaf.keep_to_one_paragraph()
    return found


def _ends_an_item(state: BlockState, line: int) -> bool:
    return state.is_in_list and bool(state.match(_MARKER, line))
