"""What the oracle reports."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from plainly.oracle.source import Span
from plainly.settings import Severity
from plainly.settings.vale import is_vale_rule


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
    is_teams: bool = False  # It comes from the team's own style, and not from a judgment of ours.
    wanted: tuple[str, ...] = ()  # The words that such a rule asks for in its place.
    asks_removal: bool = False
    unreachable: bool = False  # It is in words that no rewrite can change, such as a quotation or an anchor.
    conflict: str = ""  # Says which rule forbids its repair, and how to settle that.
    cell: int | None = None  # In a notebook, from 1. Each type of cell counts.

    @property
    def message_with_cell(self) -> str:
        """For a person, who sees a notebook as cells and not as lines."""
        return f"Cell {self.cell}: {self.message}" if self.cell else self.message

    @property
    def instruction(self) -> str:
        """The message for a model. A team's own message does not always name the replacement."""
        unnamed = [f'"{words}"' for words in self.wanted if words not in self.message]
        return f"{self.message} Write {' or '.join(unnamed)}." if unnamed else self.message

    @property
    def only_points(self) -> bool:
        """Vale marks the first word of a sentence that is too long, and nothing is wrong with that word."""
        is_first_word = self.words.isalpha() and self.context.startswith(self.words)
        return is_vale_rule(self.rule) and is_first_word and not self.wanted and self.words not in self.message

    @property
    def is_for_a_writer(self) -> bool:
        return not (self.whole_text or self.unreachable or self.conflict)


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
