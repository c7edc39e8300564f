"""Cuts two versions of a document into segments, and finds which new segments take the place of an old one."""

import re
from typing import NamedTuple

from plainly.oracle.document import Document
from plainly.oracle.outline import Block
from plainly.oracle.source import BOM, Span

_MARKERS_AND_SPACE = re.compile(r"^[ \t]*(?:(?:[-*+>#/]+|\d+[.)])(?:[ \t]+|$))+|\s", re.MULTILINE)


class Segment(NamedTuple):
    """A block of prose, or the source between two blocks."""

    span: Span
    block: Block | None
    key: str  # The same for two segments that differ only in wraps and markers.


def segments_of(document: Document, passages: list[Span]) -> list[Segment]:
    """An open passage is one segment, also if an earlier attempt made several blocks of it."""
    passage_ends = dict(passages)
    segments, position = [], 0
    for block in document.outline.blocks:
        if block.span.start >= position:
            end = passage_ends.get(block.span.start, block.span.end)
            segments += [
                _segment(document, Span(position, block.span.start)),
                _segment(document, Span(block.span.start, end), block),
            ]
            position = end
    segments.append(_segment(document, Span(position, len(document.source))))
    return [segment for segment in segments if segment.key]


def _segment(document: Document, span: Span, block: Block | None = None) -> Segment:
    text = span.of(document.source).lstrip(f"{BOM} \t\r\n")
    return Segment(Span(span.end - len(text), span.end), block, _MARKERS_AND_SPACE.sub("", text.replace("\r", "")))


def share(old: list[Segment], new: list[Segment]) -> list[list[Segment]]:
    """Give each new segment to an old one, in order, so that they have the most text in common."""
    old_grams = [trigrams(segment.key) for segment in old]
    totals = [0.0] * len(old)
    choices: list[list[int]] = []
    for segment in new:
        grams = trigrams(segment.key)
        best_so_far, previous = 0, []
        for index in range(len(old)):
            best_so_far = index if totals[index] > totals[best_so_far] else best_so_far
            previous.append(best_so_far)
        totals = [
            totals[before] + len(grams & other) / len(grams) for before, other in zip(previous, old_grams, strict=True)
        ]
        choices.append(previous)
    heirs: list[list[Segment]] = [[] for _ in old]
    owner = max(range(len(old)), key=totals.__getitem__)
    for segment, previous in zip(reversed(new), reversed(choices), strict=True):
        heirs[owner].insert(0, segment)
        owner = previous[owner]
    return heirs


def trigrams(key: str) -> set[str]:
    return {key[index : index + 3].casefold() for index in range(max(len(key) - 2, 1))}
