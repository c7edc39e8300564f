"""Chooses the rules that hold in a page for Pandoc."""

from markdown_it import rules_block

from plainly.oracle.markup.markdown import containers, leaves, machine_text
from plainly.oracle.markup.markdown.blocks import Grammar, Rules
from plainly.oracle.markup.markdown.pandoc import blocks, lists, tables
from plainly.oracle.markup.markdown.pandoc.inline import PandocScanner
from plainly.oracle.markup.markdown.pandoc.state import PandocState
from plainly.oracle.markup.markdown.reader import read_dialect
from plainly.oracle.outline import Outline

# Pandoc wants a blank line before a heading, a quote or a list. An author who forgot it still meant that block.
_RULES: Rules = [
    (blocks.fence, "[`~]", True),
    (rules_block.blockquote, ">", True),
    (blocks.metadata, "-", False),
    (tables.ruled, "-", False),
    (machine_text.rule, "[-*_]", True),
    (machine_text.command, r"[\[{]", True),
    (lists.common_list, "[-*+0-9]", True),
    (lists.fancy_item, r"[\w(#@]", True),
    (leaves.heading, "#", True),
    (blocks.div, ":", True),
    (lists.definition, "[:~]", True),
    (tables.caption, "[Tt]", False),
    (blocks.line_block, r"\|", False),
    (blocks.text_reference, r"\(", False),
    (containers.footnote, r"\[", True),
    (containers.alert, r"\[", False),
    (containers.callout, r"[*_]|[^\x00-\x7f]", False),
    (machine_text.reference, r"\[", False),
    (blocks.reference, r"\[", False),
    (machine_text.markup, "[<{]", True),
    (machine_text.math, r"[$\\]", True),
    (blocks.raw_tex, r"[\\%]", False),
    (machine_text.line_comment, "%", True),
    (machine_text.prompt, r"[\w$(\[❯]", True),
]
_GRAMMAR = Grammar(_RULES, tables.table, at_any_indent=[(blocks.chunk, "`", True)])


def read_pandoc(text: str, path: str) -> Outline:
    return read_dialect(PandocState(text, path, _GRAMMAR.parser, jsx=False), PandocScanner)
