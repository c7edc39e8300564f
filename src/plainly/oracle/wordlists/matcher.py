"""Finds the phrases of a list in a sentence. It asks for the parse only where the part of speech decides."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from plainly.oracle.language.words import word_over
from plainly.oracle.prose import ATOM
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists.entries import Entry
from plainly.oracle.wordlists.forms import phrases_of, verb_forms, with_s

_TOKEN = re.compile(r"\w+(?:['-]\w+)*|\S")
_IN_A_NAME_BEFORE = re.compile(r"\w\.$|[@#$\\=]$")
_IN_A_NAME_AFTER = re.compile(r"\.\w|[(=@]")
_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Tt]he) $")
_PRONOUNS = {"it", "them", "this", "these", "those", "everything", "things", ATOM}
_DETERMINERS = {"the", "a", "an", "your", "our", "their", "its", "each", "this", "that", "these", "those"}
_LONGEST_OBJECT = 3
_UNIVERSAL_TAGS = {"verb": "VERB", "noun": "NOUN", "adjective": "ADJ", "adverb": "ADV"}

_Key = tuple[str, ...]


class Match(NamedTuple):
    start: int
    end: int
    entry: Entry
    phrase: str  # The form in the list.
    tag: str = ""  # The Penn Treebank tag, if the text has an inflected form.
    inner: str = ""  # The object inside a phrasal verb.

    @property
    def right_case(self) -> str:
        """The right spelling, if the entry is only about the case of a name."""
        use = self.entry.use or ""
        return use if use.lower() == self.phrase.lower() else ""


@lru_cache(maxsize=1024)
def tokens_of(text: str) -> tuple[_Key, tuple[tuple[int, int], ...]]:
    """The words and marks in lower case, and their places. All lists share this work."""
    return _words_of(text), tuple(map(re.Match.span, _TOKEN.finditer(text)))


@lru_cache(maxsize=1024)
def _words_of(text: str) -> _Key:
    return tuple(map(str.lower, _TOKEN.findall(text)))


@lru_cache(maxsize=1024)
def _openings_in(text: str) -> frozenset[str | _Key]:
    words = _words_of(text)
    return frozenset((*words, *pairwise(words)))


class Matcher:
    def __init__(self) -> None:
        self._forms: dict[_Key, tuple[Entry, str, str]] = {}
        self._longest: dict[str, int] = {}  # By first word.
        # The first two words of each phrase, or the first if no sure one follows. Most sentences have none of them.
        self._openings: set[str | _Key] = set()

    def __contains__(self, phrase: str) -> bool:
        return _key(phrase) in self._forms

    def add_pattern(self, pattern: str, entry: Entry) -> None:
        for phrase in phrases_of(pattern):
            self.add(phrase, entry)

    def add(self, phrase: str, entry: Entry) -> None:
        key = _key(phrase)
        if not key:
            return
        forms = {key: ""}
        if entry.pos in ("noun", "any"):
            forms[*key[:-1], with_s(key[-1])] = "NNS"
        if entry.pos in ("verb", "any"):
            forms |= {(form, *key[1:]): tag for form, tag in verb_forms(key[0]).items() if tag != "VB"}
        for form, tag in forms.items():
            self._forms[form] = entry, phrase, tag
            self._longest[form[0]] = max(self._longest.get(form[0], 0), len(form))
            self._openings.add(form[0] if len(form) == 1 or entry.split else form[:2])

    def remove(self, phrase: str) -> None:
        """Drop the whole entry that has this phrase, with its other forms and spellings."""
        if found := self._forms.get(_key(phrase)):
            self._forms = {key: form for key, form in self._forms.items() if form[0] is not found[0]}

    def find(self, sentence: Sentence) -> Iterator[Match]:
        return (match for match in self.candidates(sentence.text) if parse_agrees(sentence, match))

    def candidates(self, text: str) -> Iterator[Match]:
        """The matches before the parse has its say. They do not overlap, and the longest phrase wins."""
        if not (openings := self._openings & _openings_in(text)):
            return
        words, places = tokens_of(text)
        reached = 0
        for index, word in enumerate(words):
            if (word in openings or words[index : index + 2] in openings) and places[index][0] >= reached:
                matches = (match for match in self._starting_at(text, index) if _stands_as_prose(text, match))
                if match := next(matches, None):
                    reached = match.end
                    yield match

    def _starting_at(self, text: str, index: int) -> Iterator[Match]:
        words, places = tokens_of(text)
        start = places[index][0]
        for last in reversed(range(index, min(index + self._longest[words[index]], len(words)))):
            if form := self._forms.get(words[index : last + 1]):
                yield Match(start, places[last][1], *form)
        for last in range(index + 2, min(index + 2 + _LONGEST_OBJECT, len(words))):
            form = self._forms.get((words[index], words[last]))
            if form and form[0].split and _is_object(words[index + 1 : last]):
                yield Match(start, places[last][1], *form, text[places[index + 1][0] : places[last - 1][1]])


def _key(phrase: str) -> _Key:
    return tuple(_TOKEN.findall(phrase.replace("’", "'").lower()))


def _is_object(words: _Key) -> bool:
    if len(words) == 1:
        return words[0] in _PRONOUNS
    return words[0] in _DETERMINERS and all(word == ATOM or word[0].isalnum() for word in words)


def _stands_as_prose(text: str, match: Match) -> bool:
    """Not a part of a name, and not in a sense that the entry lets pass."""
    start, end = match.start, match.end
    left = text[max(start - 4, 0) : start]
    if _IN_A_NAME_BEFORE.search(left) or (text[end - 1].isalnum() and _IN_A_NAME_AFTER.match(text, end)):
        return False
    if match.entry.pos == "verb" and not match.tag and _ARTICLE.search(text, max(start - 4, 0), start):
        return False
    if match.right_case and text.startswith(match.right_case, start):
        return False
    is_name = re.search(r"[\w,\ufffc] $", left) and re.match(r"[A-Z][a-z]", text[start : start + 2])
    return (match.entry.any_case or not is_name) and match.entry.fits(text, start, end)


def parse_agrees(sentence: Sentence, match: Match) -> bool:
    if " " in match.inner:
        particle = word_over(sentence.parse, match.end - 1)
        return particle.dep in ("prt", "advmod") and not particle.with_dep("pobj", "prep")
    if not match.entry.parse:
        return True
    word = word_over(sentence.parse, match.start)
    if match.entry.pos == "verb" and word.dep in ("amod", "compound"):
        return False
    return word.pos == _UNIVERSAL_TAGS[match.entry.pos or ""]
