"""Parses sentences with spaCy, and remembers the latest ones."""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from plainly.oracle.language.lexicon import HYPHENATED_VERB, verb_of
from plainly.oracle.language.mood import misread_imperative
from plainly.oracle.language.pipeline import load_pipeline
from plainly.oracle.language.words import Parse, Word
from plainly.oracle.prose import ATOM

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

__all__ = ["SENTENCES_IN_BATCH", "load_pipeline", "parse", "parse_ahead"]

SENTENCES_IN_BATCH = 500  # The most to give `parse_ahead` at once.
_REMEMBERED_SENTENCES = 2000
_REMEMBERED_WORDS = 30_000
_BATCH_SIZE = 64
_ATOM_AS_WORD = "Foo"  # The parser reads an atom best as a name.
_ATOM_AS_LETTER = "þ"  # With a letter from a to z, the tokenizer takes the next period for that of an initial.
_HINT = ("you", "must")  # The model learned from news, which has few imperatives. After these words, it sees a verb.

_Places = list[tuple[int, int]]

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
    nlp = load_pipeline()
    # spaCy is faster with a word that it keeps. Past the limit, it forgets the new words after each batch.
    with nlp.memory_zone() if len(nlp.vocab) > _REMEMBERED_WORDS else nullcontext():
        parses = _run(nlp, dict.fromkeys(texts))
        verbs = {text: verb.i for text, words in parses.items() if (verb := misread_imperative(words))}
        hinted = _run(nlp, dict(verbs))
        return parses | {text: words for text, words in hinted.items() if words[verbs[text]].tag == "VB"}


def _run(nlp: "Language", hints: dict[str, int | None]) -> dict[str, Parse]:
    """Parse each text. A number is the index of a word that the parser must read as an imperative."""
    places = {text: _token_places(nlp, text) for text in hints}
    docs = nlp.pipe((_doc(nlp, text, places[text], hint) for text, hint in hints.items()), batch_size=_BATCH_SIZE)
    return {text: _words(doc, text, places[text], hint) for (text, hint), doc in zip(hints.items(), docs, strict=True)}


def _token_places(nlp: "Language", text: str) -> _Places:
    tokens = nlp.make_doc(text.replace(ATOM, _ATOM_AS_LETTER))
    inside_verbs = {index for verb in HYPHENATED_VERB.finditer(text) for index in range(verb.start() + 1, verb.end())}
    places: _Places = []
    for token in tokens:
        if token.idx in inside_verbs and places:  # The parser reads "re-run" well only as one word.
            places[-1] = places[-1][0], token.idx + len(token)
        elif token.text.strip() not in ("", "[", "]"):  # The brackets of a link with no target mislead the parser.
            places.append((token.idx, token.idx + len(token)))
    return places


def _doc(nlp: "Language", text: str, places: _Places, hint: int | None) -> "Doc":
    from spacy.tokens import Doc

    forms = [text[start:end].replace(ATOM, _ATOM_AS_WORD) for start, end in places]
    spaces = [text[end : end + 1] == " " for _, end in places]
    if text.isupper():  # The model takes each word in capitals for a name.
        forms = [form.lower() for form in forms]
    if hint is not None:
        forms[hint : hint + 1] = [*_HINT, forms[hint].lower()]
        spaces[hint:hint] = [True] * len(_HINT)
    return Doc(nlp.vocab, words=forms, spaces=spaces, sent_starts=[index == 0 for index in range(len(forms))])


def _words(doc: "Doc", text: str, places: _Places, hint: int | None) -> Parse:
    added = range(0) if hint is None else range(hint, hint + len(_HINT))
    tokens = [token for token in doc if token.i not in added]
    words: dict[int, Word] = {}
    for index, (token, (start, end)) in enumerate(zip(tokens, places, strict=True)):
        form = text[start:end]
        words[token.i] = Word(
            index, form, form.lower(), _lemma(token, form.lower()), token.pos_, token.tag_, token.dep_, start, end
        )
    for token, word in zip(tokens, words.values(), strict=True):
        word.head = words[token.i]
        if token.head.i != token.i:
            word.head = next((words[above.i] for above in token.ancestors if above.i in words), word)
        if word.head is not word:
            word.head.children.append(word)
    return tuple(words.values())


def _lemma(token: "Token", form: str) -> str:
    if ATOM in form:
        return form
    # The model prefers a rare verb to a common one: "instal" for "installed", and "rout" for "routing".
    base = verb_of(form) if token.pos_ == "VERB" and token.tag_ in ("VBG", "VBN", "VBD") else None
    return base or token.lemma_.lower()
