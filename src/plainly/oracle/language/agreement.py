"""The subject of a verb, and the forms that agree with it."""

from plainly.oracle.language.words import SUBJECTS, Word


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


def simple_tag(verb: Word, *, past: bool) -> str:
    return "VBD" if past else "VBZ" if is_singular(verb) else "VB"
