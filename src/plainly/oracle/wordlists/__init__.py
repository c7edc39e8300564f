"""The word lists of the rules. The list of the rule NAME is the file NAME.toml, which loads on first use."""

from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from plainly.oracle.wordlists.entries import Entry, read_data
from plainly.oracle.wordlists.matcher import Match, Matcher, tokens_of
from plainly.settings.prose import Words

__all__ = ["Entry", "Match", "Matcher", "WordList", "tokens_of"]

_Pairs = tuple[tuple[str, str], ...]


class WordList(NamedTuple):
    """The list that a rule declares."""

    rule_id: str
    splits: bool = False  # An object can stand inside a phrase that the user adds: "spin it up".
    is_vocabulary: bool = False  # `words.unapproved` replaces it. That or `words.approved` turns its rule on.

    def matcher(self, words: Words) -> Matcher:
        """With the changes of the user."""
        own = words.unapproved if self.is_vocabulary else None
        change = words.lists.get(self.rule_id)
        added, removed = (tuple(change.add.items()), change.remove) if change else ((), ())
        return _changed_list(self, own is None, (*(own or {}).items(), *added), removed)


@cache
def bundled_entries(rule_id: str) -> dict[str, Entry]:
    entries = read_data(rule_id, dict[str, Entry])
    return {phrase: replace(entry, phrases=()) for key, entry in entries.items() for phrase in entry.phrases or [key]}


@lru_cache(maxsize=64)
def _changed_list(word_list: WordList, bundled: bool, added: _Pairs, removed: tuple[str, ...]) -> Matcher:
    matcher = Matcher()
    for pattern, entry in bundled_entries(word_list.rule_id).items() if bundled else ():
        matcher.add_pattern(pattern, entry)
    for phrase in removed:
        matcher.remove(phrase)
    for phrase, replacement in added:
        # Nothing says if the user means a verb or a noun, so the entry takes the endings of both.
        entry = Entry(use=replacement or None, pos="any", split=word_list.splits, any_case=True)
        matcher.add(phrase, entry)
    return matcher
