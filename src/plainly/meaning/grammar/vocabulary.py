"""Says which words mean the same, and which exclude each other."""

from collections import defaultdict
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from plainly.meaning.wordlists import entries, rows

LIGHT_WORDS = entries("light-words")
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "non", "dis", "de")
_SHORTEST_ROOT = 4


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    stemmed: str = EnglishStemmer().stemWord(word.replace("is", "iz") if word.endswith(("ise", "isation")) else word)
    return stemmed


def _index() -> tuple[dict[str, set[str]], dict[str, set[tuple[int, int]]]]:
    groups: defaultdict[str, set[str]] = defaultdict(set)
    sides: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for number, row in enumerate(rows("synonyms")):
        for word in row:
            groups[word].add(f"synonym {number}")
    for number, row in enumerate(rows("opposites")):
        for side, words in enumerate(row):
            for word in words.split("/"):
                groups[word].add(f"side {number} {side}")
                sides[word].add((number, side))
    return dict(groups), dict(sides)


_GROUPS, _SIDES = _index()


def senses(forms: tuple[str, ...]) -> frozenset[str]:
    """Two words are synonyms if they share a sense. `forms` are the ways to look one word up, the best one first."""
    return frozenset(sense for form in forms for sense in _GROUPS.get(form, ()))


def sides(forms: tuple[str, ...]) -> set[tuple[int, int]]:
    return next((_SIDES[form] for form in forms if form in _SIDES), set())


def share_root(one: str, other: str) -> bool:
    """For the pairs that a stemmer misses, such as "failure" and "fail"."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) > _SHORTEST_ROOT and longer == f"re{shorter}":
        return True
    shortest = len(shorter)
    shared = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), shortest)
    return shared >= _SHORTEST_ROOT and shared >= shortest - (shared > _SHORTEST_ROOT)


def are_opposites(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    these, those = sides(one), sides(other)
    if any(row == other_row for row, _ in these for other_row, _ in those) and not these & those:
        return True
    shorter, longer = sorted((one[-1], other[-1]), key=len)
    return len(shorter) >= _SHORTEST_ROOT and any(
        longer.startswith(prefix) and stem(longer.removeprefix(prefix)) == stem(shorter)
        for prefix in _NEGATIVE_PREFIXES
    )
