"""Spells out a pronoun as a reader takes it. Left alone, "It stops" holds for the model if anything stops."""

from plainly.oracle.language import Word, parse

_IS_PLURAL = {"it": False, "they": True, "them": True}
_SUBJECTS = ("nsubj", "nsubjpass")
_NOUNS = ("NOUN", "PROPN")


def with_pronoun_spelled_out(sentence: str, previous: str) -> str:
    """A pronoun that its own sentence does not explain gives way to the subject of the previous sentence."""
    pronoun, subject = _open_pronoun(sentence), _subject(previous)
    if not pronoun or not subject or _IS_PLURAL[pronoun.lower] != _is_plural(subject):
        return sentence
    words = subject.subtree()
    name = previous[words[0].start : words[-1].end].rstrip(",")
    if pronoun.i == 0:
        name = name[0].upper() + name[1:]
    elif words[0].pos != "PROPN":
        name = name[0].lower() + name[1:]
    return sentence[: pronoun.start] + name + sentence[pronoun.end :]


def _open_pronoun(sentence: str) -> Word | None:
    for word in parse(sentence):
        if word.lower in _IS_PLURAL:
            return None if _is_empty(word) else word
        if word.pos in _NOUNS and word.dep in (*_SUBJECTS, "dobj"):
            break
    return None


def _is_empty(pronoun: Word) -> bool:
    """As in "it is safe to stop"."""
    verb = pronoun.head
    return pronoun.lower == "it" and bool(verb.with_dep("acomp", "attr") and verb.with_dep("xcomp", "ccomp"))


def _subject(sentence: str) -> Word | None:
    subjects = (word for word in parse(sentence) if word.dep in _SUBJECTS and word.head.head is word.head)
    return next((word for word in subjects if word.pos in _NOUNS), None)


def _is_plural(noun: Word) -> bool:
    return noun.tag in ("NNS", "NNPS") or bool(noun.with_dep("conj"))
