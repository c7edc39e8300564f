"""Runs markdown-it's block parser with the rules of every dialect that we read."""

import re
import sys
from collections.abc import Callable
from functools import cache
from typing import cast

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.ruler import Ruler

from plainly.oracle.markup.front_matter import read_front_matter
from plainly.oracle.markup.markdown import containers, leaves, machine_text
from plainly.oracle.markup.markdown.state import BlockState

Rule = Callable[[BlockState, int, int, bool], bool]

# Each rule, with a pattern for the first character of its line, and whether it can interrupt a paragraph.
_RULES: list[tuple[Rule, str, bool]] = [
    (containers.fence, "[`~]", True),
    (rules_block.blockquote, ">", True),
    (machine_text.rule, "[-*_]", True),
    (machine_text.command, r"[-*+(\[{<;]", True),
    (rules_block.list_block, "[-*+0-9]", True),
    (leaves.heading, "#", True),
    (containers.admonition, "[!?=]", True),
    (containers.colon_fence, "[:/]", True),
    (containers.definition, ":", True),
    (containers.footnote, r"\[", True),
    (containers.alert, r"\[", False),
    (containers.callout, r"[*_]|[^\x00-\x7f]", False),
    (machine_text.reference, r"\[", False),
    (machine_text.markup, "[<{]", True),
    (machine_text.math, r"[$\\]", True),
    (machine_text.line_comment, "%", True),
    (machine_text.module_code, "[ie]", False),
    (machine_text.prompt, r"[\w$(\[❯]", True),
]


def parse_blocks(text: str, path: str, *, jsx: bool) -> BlockState:
    state = BlockState(text, path, _parser(), jsx=jsx)
    body = read_front_matter(text, state.outline)
    state.md.block.tokenize(state, state.line_at(body - 1) + 1 if body else 0, state.lineMax)
    return state


@cache
def _parser() -> MarkdownIt:
    # markdown-it drops the text past its own nesting limit in silence. State refuses such a document first.
    parser = MarkdownIt("zero", {"maxNesting": sys.maxsize})
    ruler = parser.block.ruler = Ruler[RuleFuncBlockType]()
    chains: list[tuple[Rule, list[str]]] = [
        (_read_block, []),
        (_starts_block, ["paragraph", "reference", "blockquote"]),
        (leaves.table, ["paragraph"]),
        (machine_text.rule, ["list"]),
    ]
    for rule, interrupted in chains:
        ruler.push(rule.__name__, cast(RuleFuncBlockType, rule), {"alt": interrupted})
    return parser


@cache
def _rules_for(first: str, interrupting: bool) -> list[Rule]:
    """markdown-it tries each rule on each line. A choice by the first character is several times faster."""
    return [rule for rule, starts, interrupts in _RULES if re.match(starts, first) and (interrupts or not interrupting)]


def _read_block(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line):
        return machine_text.indented_code(state, line, end, False)
    rules = [leaves.table, *_rules_for(state.src[state.start_of(line)], False), leaves.paragraph]
    return any(rule(state, line, end, False) for rule in rules)


def _starts_block(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if state.isEmpty(line) or state.is_code_block(line):
        return False
    list_indent = state.listIndent
    if state.jsx or line < state.html_until:
        # With no indented code, an item can stand at any depth.
        state.listIndent = -1
    found = any(rule(state, line, end, True) for rule in _rules_for(state.src[state.start_of(line)], True))
    state.listIndent = list_indent
    return found
