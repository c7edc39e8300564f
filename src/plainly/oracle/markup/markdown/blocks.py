"""Runs markdown-it's block parser with our own rules."""

import re
import sys
from collections.abc import Callable
from functools import cache, cached_property
from typing import cast

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.ruler import Ruler

from plainly.oracle.markup.front_matter import read_front_matter
from plainly.oracle.markup.markdown import containers, leaves, machine_text
from plainly.oracle.markup.markdown.state import BlockState

Rule = Callable[[BlockState, int, int, bool], bool]
Rules = list[tuple[Rule, str, bool]]
"""Each rule, with a pattern for the first character of its line, and whether it can interrupt a paragraph."""

_RULES: Rules = [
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


class Grammar:
    def __init__(self, rules: Rules, table: Rule, at_any_indent: Rules) -> None:
        """The rules of `at_any_indent` come first, also on a line that looks like indented code."""
        self._rules = at_any_indent + rules
        self._table = table
        self._at_any_indent = at_any_indent
        # markdown-it tries each rule on each line. A choice by the first character is several times faster.
        self._rules_for = cache(self._choose)

    @cached_property
    def parser(self) -> MarkdownIt:
        # markdown-it drops the text past its own nesting limit in silence. State refuses such a document first.
        parser = MarkdownIt("zero", {"maxNesting": sys.maxsize})
        ruler = parser.block.ruler = Ruler[RuleFuncBlockType]()
        chains: list[tuple[Rule, list[str]]] = [
            (self._read_block, []),
            (self._starts_block, ["paragraph", "reference", "blockquote"]),
            (leaves.table, ["paragraph"]),
            (machine_text.rule, ["list"]),
        ]
        for rule, interrupted in chains:
            ruler.push(rule.__name__, cast(RuleFuncBlockType, rule), {"alt": interrupted})
        return parser

    def _choose(self, first: str, interrupting: bool, is_indented: bool) -> list[Rule]:
        rules = self._at_any_indent if is_indented else self._rules
        return [rule for rule, starts, interrupts in rules if re.match(starts, first) and interrupts >= interrupting]

    def _read_block(self, state: BlockState, line: int, end: int, silent: bool) -> bool:
        is_indented = state.is_code_block(line)
        last = machine_text.indented_code if is_indented else leaves.paragraph
        rules = [self._table, *self._rules_for(state.src[state.start_of(line)], False, is_indented), last]
        return any(rule(state, line, end, False) for rule in rules)

    def _starts_block(self, state: BlockState, line: int, end: int, silent: bool) -> bool:
        if state.isEmpty(line):
            return False
        list_indent = state.listIndent
        if state.jsx or line < state.html_until:
            # With no indented code, an item can stand at any depth.
            state.listIndent = -1
        rules = self._rules_for(state.src[state.start_of(line)], True, state.is_code_block(line))
        found = any(rule(state, line, end, True) for rule in rules)
        state.listIndent = list_indent
        return found


MARKDOWN = Grammar(_RULES, leaves.table, at_any_indent=[])


def parse_blocks(state: BlockState) -> None:
    body = read_front_matter(state.src, state.outline)
    state.md.block.tokenize(state, state.line_at(body - 1) + 1 if body else 0, state.lineMax)
