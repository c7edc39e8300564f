"""Runs the model on sentences. The result is plain data, so it can come from another process."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING

from plainly.oracle.language.lexicon import HYPHENATED_VERB
from plainly.oracle.language.pipeline import load_pipeline
from plainly.oracle.prose import ATOM

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from plainly.oracle.language.labels import Labeller

_REMEMBERED_WORDS = 30_000
_BATCH_SIZE = 128
_ATOM_AS_WORD = "Foo"  # The parser reads an atom best as a name.
_ATOM_AS_LETTER = "þ"  # With a letter from a to z, the tokenizer takes the next period for that of an initial.
_HINT = ("you", "must")  # The model learned from news, which has few imperatives. After these words, it sees a verb.

Hints = dict[str, int | None]
"""Texts to parse. A number is the index of a word that the parser must read as an imperative."""

Row = tuple[int, int, str, str, str, str, int]
"""The start, the end, the lemma, the part of speech, the tag, the dependency, and the index of the head."""

_Places = list[tuple[int, int]]


def analyse(hints: Hints) -> list[list[Row]]:
    nlp = load_pipeline()
    labeller = _labeller(nlp)
    # spaCy is faster with a word that it keeps. Past the limit, it forgets the new words after each batch.
    with nlp.memory_zone() if len(nlp.vocab) > _REMEMBERED_WORDS else nullcontext():
        sentences = [(text, _token_places(nlp, text), hint) for text, hint in hints.items()]
        docs = nlp.pipe(
            (_doc(nlp, *sentence) for sentence in sentences), batch_size=_BATCH_SIZE, disable=labeller.replaced_parts
        )
        return [list(_rows(doc, labeller, *sentence[1:])) for sentence, doc in zip(sentences, docs, strict=True)]


@cache
def _labeller(nlp: "Language") -> "Labeller":
    from plainly.oracle.language.labels import Labeller

    return Labeller(nlp)


def _token_places(nlp: "Language", text: str) -> _Places:
    tokens = nlp.make_doc(text.replace(ATOM, _ATOM_AS_LETTER))
    inside_verbs = {index for verb in HYPHENATED_VERB.finditer(text) for index in range(verb.start() + 1, verb.end())}
    places: _Places = []
    for start, length in tokens.to_array(["IDX", "LENGTH"]).tolist():
        end = start + length
        if start in inside_verbs and places:  # The parser reads "re-run" well only as one word.
            places[-1] = places[-1][0], end
        elif text[start:end].strip() not in ("", "[", "]"):  # The brackets of a link with no target mislead the parser.
            places.append((start, end))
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


def _rows(doc: "Doc", labeller: "Labeller", places: _Places, hint: int | None) -> Iterator[Row]:
    """Without the words of the hint. What depends on one of those gets the next head above it."""
    added = range(0) if hint is None else range(hint, hint + len(_HINT))
    own = {token: index for index, token in enumerate(token for token in range(len(doc)) if token not in added)}
    steps_to_head = doc.to_array("HEAD").astype("int64").tolist()
    labels = labeller.labels(doc)
    for (token, index), place in zip(own.items(), places, strict=True):
        head = token + steps_to_head[token]
        while head in added and steps_to_head[head]:
            head += steps_to_head[head]
        yield *place, *labels[token], own.get(head, index)
