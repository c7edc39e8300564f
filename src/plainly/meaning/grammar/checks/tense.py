"""What is over stays over, what is under way stays under way, and a plan stays a plan."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import Clause, Tense
from plainly.meaning.grammar.terms import shown

_DONE: tuple[Tense, ...] = ("past", "finished")
_BREACHES: dict[Tense, tuple[Tense, ...]] = {
    "past": ("present", "under way", "future"),
    "finished": ("under way", "future"),
    "present": ("past",),
    "under way": _DONE,
    "future": (*_DONE, "under way"),
}
_NAMES: dict[Tense | None, str] = {
    "past": "in the past",
    "finished": "done",
    "present": "true now",
    "under way": "under way",
    "future": "in the future",
}
_SURELY_PAST = re.compile(r"\b(?:i|we|it|they|this|was|were|did|had|used to)\b")
_PHASES = ("stop", "start", "begin")
_NOW = re.compile(r"\b(?:now|already|currently|no longer)\b")
_FORMERLY = re.compile(r"\b(?:previously|formerly|originally|used to|in the past|earlier|until|before|at first|old)\b")
_STILL = re.compile(r"\b(?:still|since|ongoing|continu\w+|remains?|began|start\w+)\b")


def check(old: View, new: View) -> Iterator[Breach]:
    for clause in old.own.clauses:
        others = old.facing(clause) if _has_a_tense_of_its_own(clause) else []
        if others and all(_has_changed(clause, other, old) for other in others):
            place, was, now = shown(clause.head.in_phrase), _NAMES[clause.tense], _NAMES[others[0].tense]
            yield Breach("tense", f"In the source, {place} is {was}. In the rewrite, it is {now}.")


def _has_a_tense_of_its_own(clause: Clause) -> bool:
    """Most other clauses take their time from the clause above them."""
    is_in_the_present = clause.parent is not None and clause.parent.tense == "present"
    return clause.is_main or (
        clause.head.word.dep in ("relcl", "ccomp") and is_in_the_present and clause.tense != "past"
    )


def _has_changed(clause: Clause, other: Clause, old: View) -> bool:
    verb = other.head.word
    if (
        clause.tense is None
        or (verb.dep == "advcl" and "used to" not in clause.lower)
        or other.force not in ("a fact", "a requirement")
    ):
        return False
    if (clause.tense, other.tense) == ("future", "present"):
        return bool(_NOW.search(other.lower)) and not old.cues(_NOW, clause.head)[0]
    # The form of "set" shows no tense, and a commit tells its own change in the present.
    is_unsure = verb.lemma in _PHASES or (other.tense == "past" and verb.lower == verb.lemma) or "commit" in other.lower
    if other.tense not in _BREACHES[clause.tense] or is_unsure:
        return False
    if clause.tense == "present":
        is_a_habit = clause.head.word.tag == "VBZ" and clause.head.is_term and clause.is_main and other.is_main
        return is_a_habit and other.head.key == clause.head.key and _is_surely_past(other)
    if other.tense == "present":
        # "It was removed" and "It is gone" agree, because the second one gives the result.
        was, now = old.cues(_FORMERLY, clause.head)
        has_same_verb = any(old.partners(one) for one in clause.predicates if one.is_term)
        is_a_result = verb.lemma in ("be", "have") or verb.tag == "VBN" or not has_same_verb
        shows_its_tense = _is_surely_past(clause) and clause.head.word.lower != clause.head.word.lemma
        return len(was) > len(now) or (shows_its_tense and not is_a_result)
    return clause.tense != "under way" or not old.cues(_STILL, clause.head)[1]


def _is_surely_past(clause: Clause) -> bool:
    """The parser can take "passed" in "The file passed to it is read" for the main verb."""
    verb = clause.head
    has_an_object = any(one.pos in ("DET", "NUM", "PRON") for one in verb.statement.words[verb.word.i + 1 :][:1])
    has_no_rival = not any(one.tag in ("VBZ", "VBP") for one in verb.statement.words) and verb.word.head is verb.word
    return has_an_object or has_no_rival or bool(_SURELY_PAST.search(clause.lower))
