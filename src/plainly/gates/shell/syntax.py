"""The parse tree of a command, with the known faults of tree-sitter-bash mended."""

import re

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from plainly.oracle.source import Span

_BASH = Language(tree_sitter_bash.language())
_MISREAD = re.compile(
    r"""
    (?P<keep> \$\$ )
    | [^\t\n -~]               # One byte for each character keeps the offsets true. To bash, a CR is no space.
    | \$ (?![\w({\['"@*\#?!-]) # A dollar sign that starts no expansion.
    | (?<=\s) - (?=\s*<<)      # The parser drops the dash of `-F - <<EOF`.
    """,
    re.VERBOSE | re.ASCII,
)
_DELIMITER = re.compile(r"""<<-?[ \t]*['"\\]?(\w+)""")
_LINE = re.compile(r"^(?P<indent>[ \t]*+)(?P<word>\w+)(?P<rest>.*)", re.MULTILINE)
_MOST_DELIMITERS = 100


def parse(source: str) -> Node:
    """The offsets of the tree fit `source`. Read all text from there, because the tree has a changed copy."""
    copy = _MISREAD.sub(lambda match: match["keep"] or "%", source)
    # The parser ends a heredoc at each line that starts with the delimiter. To bash, it must be the whole line.
    delimiters = tuple(dict.fromkeys(_DELIMITER.findall(copy)))[:_MOST_DELIMITERS]
    copy = _LINE.sub(lambda line: _disguised(line, delimiters), copy)
    return Parser(_BASH).parse(copy.encode()).root_node


def _disguised(line: re.Match[str], delimiters: tuple[str, ...]) -> str:
    indent, word, rest = line.groups()
    is_end = word in delimiters and " " not in indent and rest[:1] in ("", ")")
    return line[0] if is_end or not word.startswith(delimiters) else f"{indent}_{word[1:]}{rest}"


def text_of(node: Node, source: str) -> str:
    return source[node.start_byte : node.end_byte]


def heredoc_body(redirect: Node, source: str) -> Span | None:
    """The lines of a heredoc. The parser's own range skips their first spaces, and is at times wrong."""
    parts = {child.type: child for child in redirect.children}
    start, body, end = parts.get("heredoc_start"), parts.get("heredoc_body"), parts.get("heredoc_end")
    if not (start and body and end and body.prev_sibling):
        return None
    delimiter = re.escape(re.sub(r"""['"\\]""", "", text_of(start, source)))
    indent = "\t*" if "<<-" in parts else ""
    first = source.find("\n", body.prev_sibling.end_byte) + 1
    last = re.compile(rf"^{indent}{delimiter}(?=$|\))", re.MULTILINE).search(source, first)
    return Span(first, last.start()) if first and last and last.end() == end.end_byte else None
