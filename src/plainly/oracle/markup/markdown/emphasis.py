"""Pairs the delimiters of emphasis and strikethrough, by markdown-it's rules."""

from collections.abc import Iterator

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.balance_pairs import processDelimiters
from markdown_it.rules_inline.state_inline import Delimiter

from plainly.oracle.outline import Mark
from plainly.oracle.source import Span


def delimiters_at(state: StateInline, start: int) -> tuple[list[Delimiter], int]:
    """The delimiters of one run, and its end. The `token` of each one is its source offset."""
    marker = state.src[start]
    can_open, can_close, length = state.scanDelims(start, marker != "_")
    is_delimiter = (can_open or can_close) and (marker != "~" or length == 2)
    offsets = range(start, start + length if is_delimiter else start)
    return [Delimiter(ord(marker), length, offset, -1, can_open, can_close) for offset in offsets], start + length


def paired_marks(state: StateInline, delimiters: list[Delimiter]) -> Iterator[Mark]:
    processDelimiters(state, delimiters)
    pairs = {opener.token: delimiters[opener.end].token for opener in delimiters if opener.end >= 0}
    text = state.src
    while pairs:
        opener, closer = pairs.popitem()
        is_double = pairs.get(opener - 1) == closer + 1 and text[opener - 1] == text[opener]
        if is_double:
            del pairs[opener - 1]
        spans = Span(opener - is_double, opener + 1), Span(closer, closer + 1 + is_double)
        # Stars inside a word, as in 2*x*y, are seldom stress, and their removal would join the words.
        in_word = text[spans[0].start - 1 : spans[0].start].isalnum() or text[spans[1].end : spans[1].end + 1].isalnum()
        yield Mark("other" if in_word or text[opener] == "~" else "bold" if is_double else "italic", *spans)
