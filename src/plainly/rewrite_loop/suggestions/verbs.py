"""Suggestions for modals and tenses."""

from collections.abc import Iterator

from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.mood import is_finite
from plainly.oracle.language.verb_groups import after_adverbs
from plainly.oracle.language.words import SUBJECTS, Word, word_at
from plainly.oracle.sentence import Sentence
from plainly.rewrite_loop.suggestions.forms import Change, be_for, continued, is_singular, shared_verbs, subject_of

_EXPECTED_VERBS = words("appear display get look print receive return say see show take work")
_OPEN_CLAUSES = words("after before if once unless until when whenever while")


def plain_modal(sentence: Sentence, at_fault: list[Word]) -> Iterator[Change]:
    modal = at_fault[0]
    verb = after_adverbs(sentence.parse, modal.i + 1)
    after = word_at(sentence.parse, modal.i + 1).lower
    is_negative = after in ("not", "n't", "never")
    if verb.tag != "VB":
        return
    if modal.lower == "should" and verb.lower not in _EXPECTED_VERBS:
        yield from _that_clause("We recommend that", sentence, modal, verb)
    elif modal.lower == "could" and is_negative:
        yield Change(modal, verb, f"{be_for(modal.head, past=True)} not able to {verb.text}")
    elif modal.lower in ("may", "might", "could") and (is_negative or verb.lower in ("have", "need", "want")):
        yield from _that_clause("It is possible that", sentence, modal, verb)
    elif modal.lower == "would" and verb.lower in ("suggest", "recommend", "prefer"):
        yield Change(modal, verb, verb.text)
    elif modal.lower == "would" and verb.lower in ("like", "want"):
        yield Change(modal, verb, "wants" if is_singular(modal.head) else "want")
    elif verb.lower != "have" and after != "n't":
        plain = "will" if modal.lower in ("would", "should") else "can"
        yield Change(modal, verb, plain + sentence.shown(modal.end, verb.end))


def simple_tense(sentence: Sentence, at_fault: list[Word]) -> Iterator[Change]:
    first, main = at_fault[0], at_fault[-1]
    if first.pos != "AUX" or not is_finite(first):
        return
    clause = main.head if main.dep in ("aux", "auxpass") else main
    is_open = any(word.lower in _OPEN_CLAUSES for word in clause.with_dep("mark", "advmod"))
    is_present_perfect = first.lower in ("has", "have") and not is_open
    past = is_present_perfect or first.lower in ("had", "was", "were")
    subject = subject_of(clause)
    if main.tag == "VBN" and any(word.lower in ("been", "being") for word in at_fault[:-1]):
        adverbs = [word.text for word in at_fault[1:-1] if word.lower not in ("been", "being")]
        yield Change(first, main, " ".join([be_for(clause, past=past), *adverbs, main.text]))
    elif is_present_perfect and (main.tag == "VBG" or main.lower == "been"):
        return  # The simple past would say that it ended.
    elif not past and not is_open and len(at_fault) == 2 and subject and subject.lower in ("i", "we"):
        yield Change(first, main, f"will {main.lemma}")  # "We add a check" would be a habit, and not a plan.
        yield from shared_verbs(sentence, main, "VB")
    else:
        yield Change(first, main, _simple_form(sentence, first, main, past=past))
        yield from shared_verbs(sentence, main, _tag(clause, past=past))


def _that_clause(opener: str, sentence: Sentence, modal: Word, verb: Word) -> Iterator[Change]:
    """As from "the job should not run" to "we recommend that the job does not run"."""
    subjects = modal.head.with_dep(*SUBJECTS)
    if not subjects or subjects[0].i > modal.i or subjects[0].tag in ("WDT", "WP"):
        return
    first = subjects[0].subtree()[0]
    main = after_adverbs(sentence.parse, verb.i + 1)
    is_past = verb.lower == "have" and main.tag == "VBN"
    last = main if is_past else verb
    form = _simple_form(sentence, modal, last, past=is_past)
    yield Change(
        first, last, f"{opener.lower() if first.i else opener} {continued(sentence, first, modal.start)} {form}"
    )
    if last.lemma != "be" and (tag := _tag(modal.head, past=is_past)) != "VB" and not is_past:
        yield from shared_verbs(sentence, last, tag)


def _simple_form(sentence: Sentence, auxiliary: Word, verb: Word, *, past: bool) -> str:
    """The verb in a simple tense, with the adverbs that stood after its auxiliary."""
    between = [word for word in sentence.parse[auxiliary.i + 1 : verb.i] if word.pos != "AUX"]
    adverbs = ["not" if word.lower == "n't" else word.text for word in between]
    if verb.lemma == "be":
        return " ".join([be_for(auxiliary.head, past=past), *adverbs])
    tag = _tag(auxiliary.head, past=past)
    if "not" in adverbs:
        return " ".join([inflect("do", tag), *adverbs, verb.lemma])
    return " ".join([*adverbs, inflect(verb.lemma, tag)])


def _tag(verb: Word, *, past: bool) -> str:
    return "VBD" if past else "VBZ" if is_singular(verb) else "VB"
