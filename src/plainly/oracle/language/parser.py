"""Parses sentences with spaCy, which loads only when a sentence needs it."""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from plainly.errors import PlainlyError
from plainly.oracle.language.words import Parse, Word
from plainly.oracle.prose import ATOM

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_REMEMBERED_SENTENCES = 2000
_BATCH_SIZE = 64
_ATOM_AS_WORD = "Foo"  # The parser reads an atom best as a name.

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
            _remembered.update(zip(missing, _parse_batch(missing), strict=True))
        for text in wanted:
            _remembered.move_to_end(text)
        while len(_remembered) > _REMEMBERED_SENTENCES:
            _remembered.popitem(last=False)


@cache
def load_pipeline() -> "Language":
    from plainly.oracle.language.model import ensure_model

    folder = ensure_model()
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise PlainlyError(f"The language model in {folder} is damaged. Delete that folder and try again.") from error


def _parse_batch(texts: list[str]) -> list[Parse]:
    from spacy.tokens import Doc

    nlp = load_pipeline()
    with nlp.memory_zone():
        places = [_token_places(nlp, text) for text in texts]
        docs = (
            Doc(
                nlp.vocab,
                words=[text[start:end].replace(ATOM, _ATOM_AS_WORD) for start, end in tokens],
                spaces=[text[end : end + 1] == " " for _, end in tokens],
                sent_starts=[index == 0 for index in range(len(tokens))],
            )
            for text, tokens in zip(texts, places, strict=True)
        )
        return list(map(_words, nlp.pipe(docs, batch_size=_BATCH_SIZE), texts, places))


def _token_places(nlp: "Language", text: str) -> list[tuple[int, int]]:
    tokens = nlp.make_doc(text.replace(ATOM, "x"))
    return [(token.idx, token.idx + len(token)) for token in tokens if not token.is_space]


def _words(doc: "Doc", text: str, places: list[tuple[int, int]]) -> Parse:
    words = []
    for token, (start, end) in zip(doc, places, strict=True):
        form = text[start:end]
        lemma = form if ATOM in form else token.lemma_
        words.append(Word(token.i, form, form.lower(), lemma.lower(), token.pos_, token.tag_, token.dep_, start, end))
    for token, word in zip(doc, words, strict=True):
        word.head = words[token.head.i]
        if word.head is not word:
            word.head.children.append(word)
    return tuple(words)
