"""The word lists of the rules. The list of the rule NAME is the file NAME.toml, which loads on first use."""

from functools import cache, lru_cache

from plainly.oracle.wordlists.entries import Entry, read_data
from plainly.oracle.wordlists.matcher import Match, Matcher, tokens_of
from plainly.settings.prose import Words

__all__ = ["LIST_RULES", "Entry", "Match", "Matcher", "tokens_of", "word_list"]

LIST_RULES = (
    "filler-opener",
    "flourish",
    "hedging",
    "hollow-closer",
    "latin-abbrev",
    "marketing",
    "narration",
    "phrasal-verb",
    "slop-word",
    "unapproved-word",
)

_Pairs = tuple[tuple[str, str], ...]


def word_list(rule_id: str, words: Words) -> Matcher:
    """The list of a rule, with the changes of the user."""
    own = words.unapproved if rule_id == "unapproved-word" else None
    change = words.lists.get(rule_id)
    added, removed = (tuple(change.add.items()), change.remove) if change else ((), ())
    return _changed_list(rule_id, own is None, (*(own or {}).items(), *added), removed)


@cache
def bundled_entries(rule_id: str) -> dict[str, Entry]:
    return read_data(rule_id, dict[str, Entry])


@lru_cache(maxsize=64)
def _changed_list(rule_id: str, bundled: bool, added: _Pairs, removed: tuple[str, ...]) -> Matcher:
    matcher = Matcher()
    for pattern, entry in bundled_entries(rule_id).items() if bundled else ():
        matcher.add_pattern(pattern, entry)
    for phrase in removed:
        matcher.remove(phrase)
    for phrase, replacement in added:
        # Nothing says if the user means a verb or a noun, so the entry takes the endings of both.
        entry = Entry(use=replacement or None, pos="any", split=rule_id == "phrasal-verb", any_case=True)
        matcher.add(phrase, entry)
    return matcher
