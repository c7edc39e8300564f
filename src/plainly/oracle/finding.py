"""What the oracle reports."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from plainly.oracle.source import Span
from plainly.settings import Severity


class Edit(NamedTuple):
    span: Span
    text: str


class Fix(msgspec.Struct, frozen=True):
    """Edits that apply together or not at all. A safe fix cannot change the meaning."""

    edits: tuple[Edit, ...]
    safe: bool


class Finding(msgspec.Struct, frozen=True):
    rule: str
    severity: Severity
    message: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int  # One past the last character.
    span: Span
    words: str  # The words at fault, on one line.
    context: str  # The sentence around them, on one line. It identifies the finding when lines move.
    whole_text: bool = False  # No passage can repair it.
    fix: Fix | None = None


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    pieces, position = [], 0
    for span, text in sorted(edits):
        pieces += [source[position : span.start], text]
        position = span.end
    return "".join(pieces) + source[position:]


def edited_part(source: str, part: Span, edits: Iterable[Edit]) -> str:
    """The new text of one part of the source. The edits must be inside it."""
    moved = [Edit(Span(span.start - part.start, span.end - part.start), text) for span, text in edits]
    return apply_edits(part.of(source), moved)
