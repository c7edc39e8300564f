"""What the suggestions share: the record of a change, and the agreement of a verb with its subject."""

from typing import NamedTuple

from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.lexicon import verb_of
from plainly.oracle.language.words import SUBJECTS, Word
from plainly.oracle.sentence import Sentence


class Rewording(NamedTuple):
    first: Word
    last: Word
    new: str


def base_of(verb: Word) -> str:
    """The parser gives no base form for a verb that it takes for a noun or an adjective."""
    return verb.lemma if verb.tag == "VB" or verb.lemma != verb.lower else verb_of(verb.lower) or verb.lemma


def subject_of(verb: Word) -> Word | None:
    subjects = verb.with_dep(*SUBJECTS)
    if not subjects:
        return subject_of(verb.head) if verb.dep == "conj" else None
    return verb.head if subjects[0].tag in ("WDT", "WP") else subjects[0]


def is_singular(verb: Word) -> bool:
    subject, forms = subject_of(verb), (verb, *verb.with_dep("aux", "auxpass"))
    if any(word.lower in ("are", "were") for word in forms):
        return False
    if subject is None or any(word.tag == "VBZ" or word.lower == "was" for word in forms):
        return True
    is_plural = subject.tag in ("NNS", "NNPS") or subject.lower in ("i", "you", "we", "they", "these", "those")
    return not is_plural and not subject.with_dep("conj")


def be_for(verb: Word, *, past: bool) -> str:
    singular, plural = ("was", "were") if past else ("is", "are")
    return singular if is_singular(verb) else plural


def pronoun_for(verb: Word) -> str:
    """The subject of the verb, as the first word of a new sentence."""
    subject = subject_of(verb)
    if subject and subject.tag == "PRP":
        return subject.text.capitalize()
    return "It" if is_singular(verb) else "They"


def shared_verbs(sentence: Sentence, verb: Word, tag: str) -> list[Rewording]:
    """The verbs that "and" or "or" joins to this one. They need the same new form."""
    return [
        Rewording(joint, word, f"{joint.text} {inflect(base_of(word), tag)}")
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


def simple_tag(verb: Word, *, past: bool) -> str:
    return "VBD" if past else "VBZ" if is_singular(verb) else "VB"
