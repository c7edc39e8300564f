"""Finds the counterpart of each segment that changed, in linear time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from plainly.alignment import Alignment
from plainly.meaning.documents.edition import Edition
from plainly.meaning.documents.segments import Segment, share, trigrams, words_of
from plainly.oracle.source import Span

PART = 0.4  # How much of a segment must stand in another text, to count as a part of that text.
_ALIKE = 0.6  # How much two texts must have in common, to count as one passage in any place.
_MOST_GROWTH, _ROOM = 3, 200  # A text that is longer than another by this factor and these characters is more than it.
_CLUES, _SUSPECTS = 6, 4  # A search takes this many rare pairs of words, and this many segments for each.


class Counterparts(NamedTuple):
    """One side is empty for text that came or went."""

    olds: list[Segment]
    news: list[Segment]
    has_moved: bool = False


def counterparts(old: Edition, new: Edition) -> list[Counterparts]:
    before, after = old.segments, new.segments
    opcodes = Alignment(list(old.fingerprints.values()), list(new.fingerprints.values())).get_opcodes()
    runs = [Counterparts(before[a:b], after[c:d]) for change, a, b, c, d in opcodes if change != "equal"]
    moves = list(_moved_as_they_are(runs, old, new))
    groups = _in_place(runs, moves)
    if more_moves := list(_moved_and_changed(groups)):
        moves += more_moves
        groups = _in_place(runs, moves)
    changed = [one for one in groups if list(map(old.content, one.olds)) != list(map(new.content, one.news))]
    return [*moves, *changed]


def overlap(segment: Segment, others: Sequence[Segment]) -> float:
    grams = trigrams(segment.key)
    return len(grams & _grams(others)) / len(grams)


def _grams(segments: Sequence[Segment]) -> set[str]:
    return trigrams(" ".join(segment.key for segment in segments))


def _likeness(these: set[str], those: set[str]) -> float:
    return len(these & those) / max(len(these), len(those))


def _size(segments: Sequence[Segment]) -> int:
    return sum(len(segment.key) for segment in segments)


def _moved_as_they_are(runs: list[Counterparts], old: Edition, new: Edition) -> Iterator[Counterparts]:
    copies: defaultdict[str, Counterparts] = defaultdict(lambda: Counterparts([], []))
    for run in runs:
        for segment in run.olds:
            copies[old.fingerprints[segment.span]].olds.append(segment)
        for segment in run.news:
            copies[new.fingerprints[segment.span]].news.append(segment)
    for olds, news, _ in copies.values():
        if len(olds) == len(news):
            yield from (Counterparts([one], [other], has_moved=True) for one, other in zip(olds, news, strict=True))


def _in_place(runs: list[Counterparts], moves: list[Counterparts]) -> list[Counterparts]:
    gone, come = {move.olds[0].span for move in moves}, {move.news[0].span for move in moves}
    return [
        group
        for run in runs
        for is_prose in (True, False)
        for group in _groups(
            [one for one in run.olds if one.span not in gone and bool(one.block) == is_prose],
            [one for one in run.news if one.span not in come and bool(one.block) == is_prose],
        )
    ]


def _groups(old: list[Segment], new: list[Segment]) -> Iterator[Counterparts]:
    if not old or not new:
        yield from (Counterparts([one], []) for one in old)
        yield from (Counterparts([], [one]) for one in new)
        return
    groups: list[Counterparts] = []
    orphans: list[list[Segment]] = [[]]  # The old segments with no heir: before each group, and after the last.
    for segment, heirs in zip(old, share(old, new), strict=True):
        if heirs:
            kept, surplus = _within_bounds(segment, heirs)
            groups.append(Counterparts([segment], kept))
            orphans.append([])
            yield from (Counterparts([], [one]) for one in surplus)
        else:
            orphans[-1].append(segment)
    for index, segments in enumerate(orphans):
        for segment in segments:
            neighbours = groups[max(index - 1, 0) : index + 1]
            owner = max(neighbours, key=lambda group: overlap(segment, group.news))
            if overlap(segment, owner.news) >= PART and _size(owner.olds) < _MOST_GROWTH * _size(owner.news):
                owner.olds.append(segment)
            else:
                yield Counterparts([segment], [])
    yield from (Counterparts(sorted(olds, key=lambda one: one.span), news) for olds, news, _ in groups)


def _within_bounds(segment: Segment, heirs: list[Segment]) -> tuple[list[Segment], list[Segment]]:
    """The heirs that are most like a segment, and those that are too many to come from it."""
    if len(heirs) == 1:
        return heirs, []
    grams, room = trigrams(segment.key), _MOST_GROWTH * len(segment.key) + _ROOM
    kept: set[Span] = set()
    for heir in sorted(heirs, key=lambda heir: -_likeness(trigrams(heir.key), grams)):
        room -= len(heir.key)
        if room >= 0 or not kept:
            kept.add(heir.span)
    return [one for one in heirs if one.span in kept], [one for one in heirs if one.span not in kept]


def _moved_and_changed(groups: list[Counterparts]) -> Iterator[Counterparts]:
    """Pair the prose that has no good counterpart in its place with the most similar prose elsewhere."""
    olds: list[Segment] = []
    news: list[Segment] = []
    group_of_old: dict[Span, int] = {}
    group_of_new: dict[Span, int] = {}
    for index, group in enumerate(groups):
        is_simple = len(group.olds) == len(group.news) == 1
        if not is_simple or _likeness(_grams(group.olds), _grams(group.news)) < _ALIKE:
            olds += [one for one in group.olds if one.block]
            news += [one for one in group.news if one.block]
            group_of_old |= {one.span: index for one in group.olds}
            group_of_new |= {one.span: index for one in group.news}
    reached = 0  # The start of the latest twin that stayed in its place.
    for one, other in sorted(_twins(olds, news), key=lambda twins: twins[0].span):
        if group_of_old[one.span] == group_of_new[other.span] and other.span.start >= reached:
            reached = other.span.start
        else:
            yield Counterparts([one], [other], has_moved=True)


def _twins(olds: list[Segment], news: list[Segment]) -> Iterator[tuple[Segment, Segment]]:
    """Each new segment looks only at the few old ones that share its rarest pairs of words."""
    copies: defaultdict[str, list[Segment]] = defaultdict(list)
    for segment in reversed(olds):
        copies[segment.key].append(segment)
    holders = defaultdict(list)
    for text, segments in copies.items():
        for clue in _clues(segments[0]):
            holders[clue].append(text)
    grams = {text: trigrams(text) for text in copies}
    offers = []
    for index, segment in enumerate(news):
        lists = sorted((holders[clue] for clue in _clues(segment) if clue in holders), key=len)[:_CLUES]
        own = trigrams(segment.key)
        suspects = {text for texts in lists for text in texts[:_SUSPECTS]}
        offers += [(-_likeness(own, grams[text]), index, text) for text in suspects]
    paired = set()
    for unlikeness, index, text in sorted(offers):
        if -unlikeness >= _ALIKE and index not in paired and copies[text]:
            paired.add(index)
            yield copies[text].pop(), news[index]


def _clues(segment: Segment) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pairwise(["", *words_of(segment), ""])))
