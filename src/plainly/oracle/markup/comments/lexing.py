"""Turns the tokens of a Pygments lexer into the spans of comments."""

import re
from collections.abc import Iterator

from pygments.lexer import Lexer
from pygments.token import Comment, String

from plainly.oracle.source import Span

_BLOCK_DELIMITER = re.compile(r"/\*|\*/")
_MARKER = re.compile(r"//|/\*|#|^=[a-z]", re.MULTILINE)


def lexed_comments(text: str, lexer: Lexer, *, blocks_nest: bool = False) -> Iterator[Span]:
    """A lexer cuts some comments into many tokens, so it only tells where each comment starts."""
    reached = 0
    # Without a closer at the end, a lexer searches the rest of the text again for each open block comment.
    for start, kind, value in lexer.get_tokens_unprocessed(text + "\n/**/\n"):
        is_comment = kind[:1] == Comment and kind not in (Comment.Preproc, Comment.PreprocFile)
        if is_comment or kind == String.Doc:
            token_end = start + len(value.rstrip("\n"))
            start += len(value) - len(value.lstrip())
            if start >= reached and (marker := _MARKER.match(text, start)):
                reached = _block_end(text, start, blocks_nest) if marker[0] == "/*" else _line_end(text, token_end)
                yield Span(start, reached)


def comment_tokens(text: str, lexer: Lexer) -> Iterator[Span]:
    """For a lexer that gives each comment as one token."""
    for start, kind, value in lexer.get_tokens_unprocessed(text):
        if kind[:1] == Comment:
            yield Span(start, start + len(value))


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _block_end(text: str, start: int, blocks_nest: bool) -> int:
    if not blocks_nest:
        closer = text.find("*/", start + 2)
        return len(text) if closer < 0 else closer + 2
    depth = 0
    for delimiter in _BLOCK_DELIMITER.finditer(text, start):
        depth += 1 if delimiter[0] == "/*" else -1
        if depth == 0:
            return delimiter.end()
    return len(text)
