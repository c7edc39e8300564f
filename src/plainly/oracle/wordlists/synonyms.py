"""The sets of words that mean the same."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from plainly.oracle.wordlists.entries import Entry, read_data
from plainly.oracle.wordlists.matcher import Matcher
from plainly.settings.prose import SynonymChange


class SynonymSet(Entry, frozen=True):
    words: tuple[str, ...] = ()
    same_object: bool = False


class _File(msgspec.Struct, forbid_unknown_fields=True):
    sets: list[SynonymSet]


@lru_cache(maxsize=8)
def synonym_matcher(change: SynonymChange) -> Matcher:
    """The entry of each match is its set."""
    sets = [replace(bundled, parse=True) for bundled in read_data("synonyms", _File).sets]
    for added in change.add:
        words = [word.lower() for word in added]
        touched = [known for known in sets if set(known.words) & set(words)]
        merged = tuple(dict.fromkeys([*(word for known in touched for word in known.words), *words]))
        base = touched[0] if touched else SynonymSet(pos="any", any_case=True)
        sets = [*(known for known in sets if known not in touched), replace(base, words=merged, same_object=False)]
    removed = {word.lower() for word in change.remove}
    matcher = Matcher()
    for synonyms in sets:
        for word in synonyms.words:
            if word not in removed:
                matcher.add(word, synonyms)
    return matcher
