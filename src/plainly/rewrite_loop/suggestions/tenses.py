"""Suggestions for the perfect and the progressive tenses."""

from collections.abc import Iterator

from plainly.oracle.language.lexicon import words
from plainly.oracle.language.mood import is_finite
from plainly.oracle.language.words import Word
from plainly.oracle.sentence import Sentence
from plainly.rewrite_loop.suggestions.forms import (
    Rewording,
    base_of,
    be_for,
    shared_verbs,
    simple_form,
    simple_tag,
    subject_of,
)

_OPEN_CLAUSES = words("after before if once unless until when whenever while")
_PLANNERS = words("i we team")


def simple_tense(sentence: Sentence, at_fault: list[Word]) -> Iterator[Rewording]:
    first, main = at_fault[0], at_fault[-1]
    if first.pos != "AUX" or not is_finite(first):
        return
    clause = main.head if main.dep in ("aux", "auxpass") else main
    is_open = any(word.lower in _OPEN_CLAUSES for word in clause.with_dep("mark", "advmod"))
    is_present_perfect = first.lower in ("has", "have") and not is_open
    past = is_present_perfect or first.lower in ("had", "was", "were")
    subject = subject_of(clause)
    if not main.lower.endswith("ing") and any(word.lower in ("been", "being") for word in at_fault[:-1]):
        adverbs = [word.text for word in at_fault[1:-1] if word.lower not in ("been", "being")]
        yield Rewording(first, main, " ".join([be_for(clause, past=past), *adverbs, main.text]))
    elif is_present_perfect and (main.lower.endswith("ing") or main.lower == "been"):
        return  # The simple past would say that it ended.
    elif not past and not is_open and len(at_fault) == 2 and subject and subject.lower in _PLANNERS:
        yield Rewording(first, main, f"will {base_of(main)}")  # "We add a check" would be a habit, and not a plan.
        yield from shared_verbs(sentence, main, "VB")
    else:
        form = simple_form(sentence, first, main, past=past)
        if subject and subject.tag == "PRP" and subject.end + 1 == first.start:
            # A small model takes a short subject for a part of the old words, and drops it.
            yield Rewording(subject, main, f"{subject.text} {form}")
        else:
            yield Rewording(first, main, form)
        yield from shared_verbs(sentence, main, simple_tag(clause, past=past))
