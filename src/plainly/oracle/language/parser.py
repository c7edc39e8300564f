"""Parses sentences with spaCy, and remembers the latest ones."""

import threading
from collections import OrderedDict
from collections.abc import Iterable

from plainly.oracle.language.analysis import Hints, Row, analyse
from plainly.oracle.language.lexicon import verb_of
from plainly.oracle.language.mood import misread_imperative
from plainly.oracle.language.pipeline import with_model
from plainly.oracle.language.words import Parse, Word
from plainly.oracle.prose import ATOM

SENTENCES_IN_BATCH = 500  # The most to give `parse_ahead` at once.
_REMEMBERED_SENTENCES = 2000

_remembered: OrderedDict[str, Parse] = OrderedDict()
_lock = threading.RLock()  # A spaCy memory zone is not safe across threads.


def parse(text: str) -> Parse:
    """The parse of one sentence. Callers share the result, so they must not change it."""
    with _lock:
        parse_ahead([text])
        return _remembered[text]


def parse_ahead(texts: Iterable[str]) -> None:
    """Parse many sentences in one batch, which is several times as fast as one at a time."""
    with _lock:
        wanted = list(dict.fromkeys(texts))
        if missing := [text for text in wanted if text not in _remembered]:
            _remembered.update(_parse_batch(missing))
        for text in wanted:
            _remembered.move_to_end(text)
        while len(_remembered) > _REMEMBERED_SENTENCES:
            _remembered.popitem(last=False)


def _parse_batch(texts: list[str]) -> dict[str, Parse]:
    parses = _run(dict.fromkeys(texts))
    verbs = {text: verb.i for text, words in parses.items() if (verb := misread_imperative(words))}
    hinted = _run(dict(verbs)) if verbs else {}
    return parses | {text: words for text, words in hinted.items() if words[verbs[text]].tag == "VB"}


def _run(hints: Hints) -> dict[str, Parse]:
    return {text: _words(text, rows) for text, rows in zip(hints, with_model(analyse, hints), strict=True)}


def _words(text: str, rows: list[Row]) -> Parse:
    words = []
    for index, (start, end, lemma, pos, tag, dep, _) in enumerate(rows):
        form = text[start:end]
        lower = form.lower()
        words.append(Word(index, form, lower, _lemma(lower, lemma, pos, tag), pos, tag, dep, start, end))
    for word, row in zip(words, rows, strict=True):
        word.head = words[row[-1]]
        if word.head is not word:
            word.head.children.append(word)
    return tuple(words)


def _lemma(form: str, of_model: str, pos: str, tag: str) -> str:
    if ATOM in form:
        return form
    # The model prefers a rare verb to a common one: "instal" for "installed", and "rout" for "routing".
    base = verb_of(form) if pos == "VERB" and tag in ("VBG", "VBN", "VBD") else None
    return base or of_model.lower()
