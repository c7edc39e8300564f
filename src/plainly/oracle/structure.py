"""Checks that edits of the prose leave the structure around them as it was."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from plainly.oracle.document import Document
from plainly.oracle.finding import Edit
from plainly.oracle.outline import Landmark
from plainly.oracle.source import Span

Item = TypeVar("Item")
_CAN_APPEAR = {"list", "item"}
_MOST_CHECKS = 48


class Shift:
    """Maps the offsets of a text to the offsets that they have after some edits."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._old_spans = sorted(edit.span for edit in edits)
        self._growth = [0]
        self.new_spans: list[Span] = []
        for span, text in sorted(edits):
            start = span.start + self._growth[-1]
            self.new_spans.append(Span(start, start + len(text)))
            self._growth.append(self._growth[-1] + len(text) - (span.end - span.start))

    def __call__(self, offset: int) -> int:
        return offset + self._growth[bisect_right(self._old_spans, offset, key=lambda span: span.end)]

    def around(self, span: Span) -> Span:
        """The new place of a span, with the edits inside it. An insertion at either end counts as inside."""
        earlier = bisect_left(self._old_spans, span.start, key=lambda old: old.start)
        return Span(span.start + self._growth[earlier], self(span.end))


def same_structure(before: Document, after: Document, edits: Sequence[Edit]) -> bool:
    """For edits inside blocks: the same landmarks, directives and blocks, but for a block that is deleted whole."""
    deleted = sorted(edit.span for edit in edits if not edit.text)
    old, new = before.outline, after.outline
    return (
        [landmark.kind for landmark in old.landmarks] == [landmark.kind for landmark in new.landmarks]
        and [block.role for block in old.blocks if not within(block.span, deleted)] == [b.role for b in new.blocks]
        and len(before.directives) == len(after.directives)
    )


def same_surroundings(before: Document, after: Document, edits: Sequence[Edit]) -> bool:
    """For edits that replace blocks or sentences: all else is as it was, and the only new structure is a list."""
    shift = Shift(edits)
    old_spans = sorted(edit.span for edit in edits)

    def other_blocks(document: Document, replaced: list[Span]) -> Iterator[tuple[Span, str, str]]:
        for block in document.outline.blocks:
            if not within(block.span, replaced):
                first, last = (bisect_left(replaced, offset, key=lambda span: span.start) for offset in block.span)
                # A block with a replaced sentence has new text, but it keeps its extent.
                yield block.span, block.role, block.prose.text if first == last else ""

    old_blocks = [(shift.around(span), role, text) for span, role, text in other_blocks(before, old_spans)]
    new_blocks = list(other_blocks(after, shift.new_spans))
    old_landmarks = [
        Landmark(kind, -1 if within(Span(start - 1, start + 1), old_spans) else shift(start))
        for kind, start in before.outline.landmarks
    ]
    new_landmarks = [
        Landmark(kind, -1 if inside else start)
        for kind, start in after.outline.landmarks
        if not ((inside := within(Span(start - 1, start + 1), shift.new_spans)) and kind in _CAN_APPEAR)
    ]
    return (
        old_blocks == new_blocks and old_landmarks == new_landmarks and len(before.directives) == len(after.directives)
    )


def largest_sound_subset(
    items: Sequence[Item],
    is_sound: Callable[[Sequence[Item]], bool],
    suspicions: Callable[[], Sequence[int]],
) -> list[Item]:
    """The items that pass a check together, in their order. If all pass, which is the usual case, it costs one check.

    Each check reads the whole document, so their number has a bound, and the items past it are left out.
    `suspicions` ranks the items, so that the search spends its first checks on those that are likely to pass.
    """
    if not items or is_sound(items):
        return list(items)
    ranks = suspicions()
    parts = deque([index for index, rank in enumerate(ranks) if rank == level] for level in sorted(set(ranks)))
    kept: list[int] = []
    for _ in range(_MOST_CHECKS):
        if not parts:
            break
        part = parts.popleft()
        if len(part) < len(items) and is_sound([items[index] for index in sorted(kept + part)]):
            kept += part
        elif len(part) > 1:
            parts += part[: len(part) // 2], part[len(part) // 2 :]
    return [items[index] for index in sorted(kept)]


def new_structure_at(before: Document, after: Document, edits: Sequence[Edit]) -> dict[Span, int]:
    """For the span of each edit: 0 if no new landmark starts in its text, 1 for a list, and 2 for any other."""
    shift = Shift(edits)
    old = {Landmark(kind, shift(start)) for kind, start in before.outline.landmarks}
    added = [landmark for landmark in after.outline.landmarks if landmark not in old]

    def rank(span: Span) -> int:
        first, last = (bisect_left(added, edge, key=lambda mark: mark.start) for edge in (span.start, span.end + 1))
        return max((1 if landmark.kind in _CAN_APPEAR else 2 for landmark in added[first:last]), default=0)

    return {edit.span: rank(span) for edit, span in zip(sorted(edits), shift.new_spans, strict=True)}


def within(span: Span, spans: Sequence[Span]) -> bool:
    """Whether one of the spans, which are in order and do not overlap, contains this one."""
    index = bisect_right(spans, span.start, key=lambda other: other.start) - 1
    return index >= 0 and spans[index].contains(span)
