"""Finds the comments and docstrings of Python with its own tokenizer."""

import re
import tokenize
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from plainly.oracle.source import Span

_TEXT_STRING = re.compile(r"[rRuU]?['\"]")


class _Token(NamedTuple):
    type: int
    text: str
    span: Span


def python_comments(text: str) -> list[Span]:
    """A docstring is a lone string at the top of a module, class or function, or after an assignment."""
    spans: list[Span] = []
    statement: list[_Token] = []
    takes_docstring = True
    for token in _tokens(text):
        if token.type == tokenize.COMMENT:
            spans.append(token.span)
        elif token.type == tokenize.NEWLINE and statement:
            spans += _docstring(statement, takes_docstring)
            takes_docstring, statement = _takes_docstring(statement), []
        elif token.text.strip():
            statement.append(token)
    return sorted(spans)


def _docstring(statement: list[_Token], is_expected: bool) -> list[Span]:
    last = statement[-1]
    if last.type != tokenize.STRING or not _TEXT_STRING.match(last.text):
        return []
    if len(statement) == 1:
        return [last.span] if is_expected else []
    return [last.span] if _is_definition(statement[:-1]) else []


def _takes_docstring(statement: list[_Token]) -> bool:
    if statement[-1].text == ":":
        return _is_definition(statement)
    target = [token.text for token in statement[:4]]
    return bool({"=", ":"} & set(target[3:] if target[:2] == ["self", "."] else target[1:2]))


def _is_definition(tokens: list[_Token]) -> bool:
    words = [token.text for token in tokens[:2]]
    return tokens[-1].text == ":" and (words[0] in ("def", "class") or words == ["async", "def"])


def _tokens(text: str) -> list[_Token]:
    """The tokenizer gets no indentation and starts again after an error, so a fragment or a broken file works too."""
    lines, starts, end = [], [], 0
    for line in text.split("\n"):
        end += len(line) + 1
        lines.append(line.lstrip(" \t\f") + "\n")
        starts.append(end - len(lines[-1]))
    tokens: list[_Token] = []
    first = 0
    while first < len(lines):
        rest: Iterator[str] = (lines[index] for index in range(first, len(lines)))
        reached = first + 1
        with warnings.catch_warnings(action="ignore"):
            try:
                for kind, string, (row, column), (end_row, end_column), _ in tokenize.generate_tokens(rest.__next__):
                    if kind == tokenize.ERRORTOKEN and string in ("'", '"'):  # Python 3.12 raises this by itself.
                        raise tokenize.TokenError("the string has no end")
                    if string:
                        span = Span(starts[first + row - 1] + column, starts[first + end_row - 1] + end_column)
                        tokens.append(_Token(kind, string, span))
                        reached = first + end_row + string.endswith("\n")
            except (tokenize.TokenError, SyntaxError, UnicodeError):
                tokens.append(_Token(tokenize.NEWLINE, "", Span(0, 0)))
        first = reached
    return tokens
