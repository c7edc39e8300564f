"""Cuts two versions of a document into segments, and finds which new segments take the place of an old one."""

import re
from typing import NamedTuple

from plainly.alignment import Alignment
from plainly.oracle.document import Document
from plainly.oracle.outline import Block
from plainly.oracle.source import BOM, Span

_MARKERS_AND_SPACE = re.compile(r"^[ \t]*(?:(?:[-*+>#/]+|\.(?= )|\d+[.)])(?:[ \t]+|$))+|\s", re.MULTILINE)
_WORD = re.compile(r"\w+")
_REACH = 10  # How many segments the diff of the words can be off.


class Segment(NamedTuple):
    """A block of prose, or the source between two blocks."""

    span: Span
    block: Block | None
    key: str  # The same for two segments that differ only in wraps and markers.


class _Way(NamedTuple):
    """The best way to share the new segments so far, if the latest one goes to a certain old one."""

    score: int
    taken: set[str]  # The trigrams of that old segment that its heirs have.
    previous: int  # The owner of the new segment before the latest.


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
    ways = {-1: _Way(0, set(), -1)}  # By the owner of the latest new segment.
    steps: list[dict[int, int]] = []
    for segment, owners in zip(new, _possible_owners(old, new), strict=True):
        grams, earlier, ways = trigrams(segment.key), ways, {}
        for owner in owners:
            common = grams & old_grams[owner]
            options = []
            if (before := _best(earlier, below=owner)) is not None:
                gain = 2 * (len(common) + len(grams) * _are_like_lines(old[owner], segment)) + 1
                options.append(_Way(earlier[before].score + gain, common, before))
            if same := earlier.get(owner):
                # Text that another heir has counts half, so that equal paragraphs get one heir each.
                gain = len(common) + len(common - same.taken)
                options.append(_Way(same.score + gain, same.taken | common, owner))
            if options:
                ways[owner] = max(options, key=lambda way: way.score)
        steps.append({owner: way.previous for owner, way in ways.items()})
    heirs: list[list[Segment]] = [[] for _ in old]
    owner = max(ways, key=lambda owner: ways[owner].score)
    for segment, previous in zip(reversed(new), reversed(steps), strict=True):
        heirs[owner].append(segment)
        owner = previous[owner]
    return [segments[::-1] for segments in heirs]


def _are_like_lines(old: Segment, new: Segment) -> bool:
    """A heading or a cell takes the place of another, also if the two have no word in common."""
    if not old.block or not new.block:
        return False
    return old.block.role == new.block.role and old.block.room == new.block.room == "line"


def _best(ways: dict[int, _Way], below: int) -> int | None:
    return max((owner for owner in ways if owner < below), key=lambda owner: ways[owner].score, default=None)


def _possible_owners(old: list[Segment], new: list[Segment]) -> list[range]:
    """In a long run, a diff of the words says roughly where each new segment belongs. That keeps the cost linear."""
    if len(old) <= 2 * _REACH:
        return [range(len(old))] * len(new)
    before, after = (
        [(index, word) for index, segment in enumerate(side) for word in words_of(segment)] for side in (old, new)
    )
    matches = Alignment([word for _, word in before], [word for _, word in after]).get_matching_blocks()
    found = {after[b + step][0]: before[a + step][0] for a, b, size in matches for step in range(size)}
    owners, last = [], (0, 0)
    for known in [*found.items(), (len(new), len(old) - 1)]:
        for index in range(last[0], known[0]):
            centre = last[1] + (known[1] - last[1]) * (index - last[0]) // (known[0] - last[0])
            owners.append(range(max(centre - _REACH, 0), min(centre + _REACH + 1, len(old))))
        last = known
    return owners


def words_of(segment: Segment) -> list[str]:
    return _WORD.findall((segment.block.prose.text if segment.block else segment.key).casefold())


def trigrams(key: str) -> set[str]:
    return {key[index : index + 3].casefold() for index in range(max(len(key) - 2, 1))}
