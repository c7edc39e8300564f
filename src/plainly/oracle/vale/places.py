"""Finds the exact place of an alert. Vale searches the source for the words of a match, and can miss them."""

import re
from collections.abc import Iterator

from plainly.oracle.document import Document
from plainly.oracle.source import Span
from plainly.oracle.vale.program import Alert

_PLAIN_QUOTES = str.maketrans("’‘“”", "''\"\"")


def place_of(alert: Alert, document: Document) -> tuple[Span, bool]:
    """The second value is False if the words of the match are not there."""
    line = document.lines.span(min(max(alert.line, 1), len(document.lines)))
    start = min(line.start + max(alert.span[0], 1) - 1, line.end)
    if alert.match and document.source.startswith(alert.match, start):
        return Span(start, start + len(alert.match)), True
    if found := list(_in_prose(alert.match, document, line)):
        return min(found, key=lambda span: abs(span.start - start)), True
    return Span(start, max(min(line.start + alert.span[1], line.end), start)), False


def _in_prose(words: str, document: Document, line: Span) -> Iterator[Span]:
    """Markup, an entity or the start of a new line can stand inside the words."""
    if not words.split():
        return
    pattern = re.compile(r"\s+".join(map(re.escape, words.translate(_PLAIN_QUOTES).split())))
    for block in document.outline.blocks_at(line):
        yield from (block.prose.span(*match.span()) for match in pattern.finditer(block.prose.text))
