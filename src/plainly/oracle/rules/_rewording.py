"""What the hints of the rules share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVarTuple

from plainly.oracle.language.agreement import be_for, simple_tag
from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.lexicon import verb_of
from plainly.oracle.language.words import Word
from plainly.oracle.rule import Hinter, Rewording
from plainly.oracle.sentence import Sentence

Rest = TypeVarTuple("Rest")


def hinter(
    rewordings: Callable[[Sentence, *Rest], Iterable[Rewording]], sentence: Sentence, *rest: *Rest
) -> Hinter | None:
    """A question gets no hint, because each one expects the word order of a statement."""
    return None if sentence.text.endswith("?") else partial(rewordings, sentence, *rest)


def reword(sentence: Sentence, first: Word, last: Word, new: str) -> Rewording:
    return Rewording(sentence.span(first.start, last.end), sentence.shown(first.start, last.end), new)


def new_sentence(sentence: Sentence, end: Word, last: Word, start: str) -> Rewording:
    """The sentence stops after `end`, and `start` takes the place of the words up to `last`."""
    return reword(sentence, end, last, f"{sentence.shown(end.start, end.end)}. {capitalized(start)}")


def base_of(verb: Word) -> str:
    """The parser gives no base form for a verb that it takes for a noun or an adjective."""
    return verb.lemma if verb.tag == "VB" or verb.lemma != verb.lower else verb_of(verb.lower) or verb.lemma


def shared_verbs(sentence: Sentence, verb: Word, tag: str) -> list[Rewording]:
    """The verbs that "and" or "or" joins to this one. They need the same new form."""
    return [
        reword(sentence, joint, word, f"{joint.text} {inflect(base_of(word), tag)}")
        for joint, word in zip(sentence.parse[verb.i :], sentence.parse[verb.i + 1 :], strict=False)
        if joint.lower in ("and", "or") and word.tag == verb.tag and word.dep == "conj" and word.head is verb
    ]


def continued(sentence: Sentence, first: Word, end: int) -> str:
    """These words, as they stand in the middle of a sentence."""
    text = sentence.shown(first.start, end).strip()
    has_own_capital = first.pos == "PROPN" or first.text == "I" or not first.text.istitle()
    return text if has_own_capital else text[:1].lower() + text[1:]


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def simple_form(sentence: Sentence, auxiliary: Word, verb: Word, *, past: bool) -> str:
    """The verb in a simple tense, with the adverbs that stood after its auxiliary."""
    between = [word for word in sentence.parse[auxiliary.i + 1 : verb.i] if word.pos != "AUX"]
    adverbs = ["not" if word.lower == "n't" else word.text for word in between]
    if verb.lemma == "be":
        return " ".join([be_for(auxiliary.head, past=past), *adverbs])
    tag = simple_tag(auxiliary.head, past=past)
    if "not" in adverbs:
        return " ".join([inflect("do", tag), *adverbs, base_of(verb)])
    return " ".join([*adverbs, inflect(base_of(verb), tag)])
