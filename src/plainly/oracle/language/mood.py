"""Tells an instruction from a statement."""

from plainly.oracle.language.words import Parse, Word


def is_instruction(parse: Parse) -> bool:
    """Whether the main clause is imperative."""
    return any(is_imperative(word) for word in parse if word.head is word) and parse[-1].text != "?"


def is_imperative(verb: Word) -> bool:
    subjects = verb.with_dep("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
    return verb.tag == "VB" and not subjects and all(aux.lower == "do" for aux in verb.with_dep("aux"))
