"""Finds what two sequences have in common, in close to linear time. difflib alone can take cubic time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher

_SMALL = 2500  # The product of two lengths at which difflib is quick.
_DEEPEST = 6


class Alignment(SequenceMatcher[str]):
    """difflib's interface over a patience diff, which cuts both sequences at the items that they share."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self._old, self._new = old, new
        super().__init__(None, old, new, autojunk=False)

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        for old, new in self._pairs(range(len(self._old)), range(len(self._new)), _DEEPEST):
            if blocks and (old - blocks[-1].a, new - blocks[-1].b) == (blocks[-1].size,) * 2:
                blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + 1)
            else:
                blocks.append(Match(old, new, 1))
        return [*blocks, Match(len(self._old), len(self._new), 0)]

    def _pairs(self, old: range, new: range, depth: int) -> Iterator[tuple[int, int]]:
        """The indexes of the items that stay, in order."""
        head = self._shared_start(old, new)
        tail = self._shared_start(old[head:][::-1], new[head:][::-1])
        yield from zip(old[:head], new[:head], strict=True)
        yield from self._middle(old[head : len(old) - tail], new[head : len(new) - tail], depth)
        yield from zip(old[len(old) - tail :], new[len(new) - tail :], strict=True)

    def _shared_start(self, old: range, new: range) -> int:
        differs = (count for count, (a, b) in enumerate(zip(old, new, strict=False)) if self._old[a] != self._new[b])
        return next(differs, min(len(old), len(new)))

    def _middle(self, old: range, new: range, depth: int) -> Iterator[tuple[int, int]]:
        if not old or not new:
            return
        if len(old) * len(new) <= _SMALL:
            sides = self._old[old.start : old.stop], self._new[new.start : new.stop]
            for a, b, size in SequenceMatcher(None, *sides, autojunk=False).get_matching_blocks():
                yield from zip(old[a : a + size], new[b : b + size], strict=True)
        elif depth and (anchors := _longest_chain(self._anchors(old, new))):
            for a, b in anchors:
                yield from self._pairs(range(old.start, a), range(new.start, b), depth - 1)
                yield a, b
                old, new = range(a + 1, old.stop), range(b + 1, new.stop)
            yield from self._pairs(old, new, depth - 1)

    def _anchors(self, old: range, new: range) -> list[tuple[int, int]]:
        """The items that occur once on each side. With none of those, the copies of each item pair up in turn."""
        places: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for index in old:
            places[self._old[index]][0].append(index)
        for index in new:
            places[self._new[index]][1].append(index)
        unique = [(a[0], b[0]) for a, b in places.values() if len(a) == len(b) == 1]
        return unique or sorted(pair for a, b in places.values() for pair in zip(a, b, strict=False))


def _longest_chain(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose second numbers rise too."""
    ends: list[int] = []  # For each length, the pair that ends the best chain of that length.
    earlier: list[int] = []
    for index, (_, second) in enumerate(pairs):
        length = bisect_left(ends, second, key=lambda end: pairs[end][1])
        earlier.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    chain, index = [], ends[-1] if ends else -1
    while index >= 0:
        chain.append(pairs[index])
        index = earlier[index]
    return chain[::-1]
