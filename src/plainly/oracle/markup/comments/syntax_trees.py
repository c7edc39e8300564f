"""Finds comments with tree-sitter, in the languages that only a parser reads right.

In JavaScript, a slash can start a regular expression and JSX holds free text. A shell nests quotes and heredocs.
"""

from collections.abc import Iterator

from tree_sitter import Language, Parser, Point, Tree

from plainly.errors import PlainlyError
from plainly.limits import MAX_PARSER_PASSES
from plainly.oracle.source import Span

_CHUNK_BYTES = 4096


def script_comments(text: str, path: str, *, with_jsx: bool) -> Iterator[Span]:
    """The grammar of TypeScript also reads JavaScript. It has two forms, because `<T>x` is a cast or JSX."""
    import tree_sitter_typescript as grammar

    language = Language(grammar.language_tsx() if with_jsx else grammar.language_typescript())
    # Without a closer at the end, the parser searches the rest of the text again for each open block comment.
    spans = _comments(text + "\n/**/", path, language)
    return (Span(start, min(end, len(text))) for start, end in spans if start < len(text))


def shell_comments(text: str, path: str) -> Iterator[Span]:
    import tree_sitter_bash as grammar

    for span in _comments(text, path, Language(grammar.language())):
        # After syntax that it does not know, the parser can take `$#` for a comment.
        if span.start == 0 or text[span.start - 1] in " \t\n;&|":
            yield span


def _parse(data: bytes, path: str, language: Language) -> Tree:
    """After a syntax error, the parser can read all the rest again for each token. So its reads have a budget."""
    budget = MAX_PARSER_PASSES * len(data)

    def read(offset: int, _: Point) -> bytes:
        nonlocal budget
        chunk = data[offset : offset + _CHUNK_BYTES] if budget >= 0 else b""
        budget -= len(chunk)
        return chunk

    tree = Parser(language).parse(read)
    if budget < 0:
        raise PlainlyError(
            f"{path}: the code has so many syntax errors that its parser is over the limit of "
            f"{MAX_PARSER_PASSES:,} passes. If this is data, exclude the file."
        )
    return tree


def _comments(text: str, path: str, language: Language) -> Iterator[Span]:
    data = text.encode(errors="replace")
    byte, offset = 0, 0
    cursor = _parse(data, path, language).walk()
    while node := cursor.node:
        start, end = node.byte_range
        if node.type == "comment":
            offset += len(data[byte:start].decode())
            byte = start
            yield Span(offset, offset + len(data[start:end].decode()))
        if not cursor.goto_first_child():
            while not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    return
