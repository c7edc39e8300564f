"""Splits the result of a fix or a rewrite into one change for each block, for a person to read or to choose from."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from plainly.alignment import Alignment
from plainly.oracle.document import Document
from plainly.oracle.finding import Edit
from plainly.oracle.source import Span
from plainly.oracle.structure import Shift
from plainly.rewrite_loop.referee.state import Passage, State


class BlockChange(NamedTuple):
    line: int  # In the original.
    old: str
    edit: Edit  # Of the original.
    new_span: Span  # In the result.
    to_review: list[str]
    no_review: list[str]  # Why a judge gave no opinion on it.
    passages: tuple[Passage, ...] = ()


def changes_of(state: State) -> list[BlockChange]:
    original, text = state.read(state.original), state.text
    shift = Shift(state.edits({}))

    def passages_in(span: Span) -> tuple[Passage, ...]:
        first, last = (bisect_left(state.passages, offset, key=lambda passage: passage.span.start) for offset in span)
        return state.passages[first:last]

    changes = []
    for old, base in _paired_blocks(original, state.read(state.base)):
        new, (line, _) = shift.around(base), original.lines.position(old.start)
        if new.of(text) != old.of(state.original):
            passages = passages_in(base)
            to_review = [message for passage in passages for message in passage.to_review]
            no_review = list(dict.fromkeys(passage.no_review for passage in passages if passage.no_review))
            edit = Edit(old, new.of(text))
            changes.append(BlockChange(line, old.of(state.original), edit, new, to_review, no_review, passages))
    return changes


def changes_of_fixes(original: Document, fixed: Document) -> list[BlockChange]:
    return [
        BlockChange(original.lines.position(old.start)[0], was, Edit(old, now), new, [], [])
        for old, new in _paired_blocks(original, fixed)
        if (was := old.of(original.source)) != (now := new.of(fixed.source))
    ]


def _paired_blocks(original: Document, base: Document) -> Iterator[tuple[Span, Span]]:
    old, new = ([block.span for block in document.outline.blocks] for document in (original, base))
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    # A safe fix deleted a block. Its blank lines went with it, so that change reaches to the blocks on each side.
    texts = [span.of(original.source) for span in old], [span.of(base.source) for span in new]
    for _, old_start, old_end, new_start, new_end in Alignment(*texts).get_opcodes():
        if old_end - old_start == new_end - new_start:
            yield from zip(old[old_start:old_end], new[new_start:new_end], strict=True)
        else:
            yield _between(old, old_start, old_end, original), _between(new, new_start, new_end, base)


def _between(spans: list[Span], start: int, end: int, document: Document) -> Span:
    return Span(spans[start - 1].end if start else 0, spans[end].start if end < len(spans) else len(document.source))
