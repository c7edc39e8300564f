"""The hints of banned-modal. Each modal has several meanings, so the words around it choose the wording.

Advice and doubt get no hint, because each formula for them reads worse than the modal.
"""

import re
from collections.abc import Iterator

from plainly.oracle.language.agreement import be_for, is_singular, subject_of
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.verb_groups import after_adverbs
from plainly.oracle.language.words import Word, word_at, word_over
from plainly.oracle.rule import Rewording
from plainly.oracle.rules._rewording import reword
from plainly.oracle.sentence import Sentence, sentences_of

_SHOWING_VERBS = words("appear display look print say show")
_SEEING_VERBS = words("get receive see")
# "It should return in 5 seconds" can be a forecast or a duty.
_AMBIGUOUS_VERBS = words("get receive return see take work")
_FIRM_WORDS = words("always immediately never only")
_STEP_NUMBER = re.compile(r"^ *\d+[.)] +\Z", re.MULTILINE)
_LONGEST_STEP_NUMBER = 12


def plain_modal(sentence: Sentence, offset: int) -> Iterator[Rewording]:
    modal = word_over(sentence.parse, offset)
    verb = after_adverbs(sentence.parse, modal.i + 1)
    if verb.tag == "VB" and modal.lower in _WORDINGS:
        yield from _WORDINGS[modal.lower](sentence, modal, verb)


def _should(sentence: Sentence, modal: Word, verb: Word) -> Iterator[Rewording]:
    subject = subject_of(modal.head)
    person = subject.lower if subject else ""
    if verb.lower in _SHOWING_VERBS or (verb.lower in _SEEING_VERBS and person == "you"):
        yield from _swap("will", sentence, modal, verb)
    elif _is_firm(sentence, modal, verb):
        yield from _swap("must", sentence, modal, verb)
    elif verb.lower in _AMBIGUOUS_VERBS and person != "you" and verb.i == modal.i + 1:
        yield reword(sentence, modal, verb, f"{be_for(modal.head, past=False)} expected to {verb.text}")
    elif subject and person in ("i", "we") and subject.i == modal.i - 1 and not _is_negative(sentence, modal):
        adverbs = sentence.shown(modal.end, verb.start)
        yield reword(sentence, subject, verb, f"{'it' if subject.i else 'It'} is{adverbs}best to {verb.text}")


def _is_firm(sentence: Sentence, modal: Word, verb: Word) -> bool:
    """Whether it states a ban, a limit or a step of a procedure."""
    start = sentence.span().start
    if _STEP_NUMBER.search(sentence.source, max(start - _LONGEST_STEP_NUMBER, 0), start):
        return word_at(sentence.parse, verb.i + 1).tag == "VBN" or verb.lower != "be"
    return any(word.lower in _FIRM_WORDS for word in sentence.parse[modal.i : max(verb.i, modal.head.i) + 2])


def _would(sentence: Sentence, modal: Word, verb: Word) -> Iterator[Rewording]:
    if verb.lower in ("suggest", "recommend", "prefer"):
        yield reword(sentence, modal, verb, verb.text)
    elif verb.lower in ("like", "want"):
        yield reword(sentence, modal, verb, "wants" if is_singular(modal.head) else "want")
    elif verb.lower != "have" and word_at(sentence.parse, modal.i + 1).lower != "rather":
        yield from _swap("will", sentence, modal, verb)


def _could(sentence: Sentence, modal: Word, verb: Word) -> Iterator[Rewording]:
    subject = subject_of(modal.head)
    if verb.lower == "have":
        return  # "We could have used it" says that we did not, and "It could have failed" is a guess.
    if _is_negative(sentence, modal):
        yield reword(sentence, modal, verb, f"{be_for(modal.head, past=True)} not able to {verb.text}")
    elif verb.lower in ("need", "want"):
        return  # A guess at the reader's wish is no ability.
    elif verb.lower != "be" and subject and subject.lower not in ("you", "we") and _is_about_the_past(sentence):
        adverbs = sentence.shown(modal.end, verb.start)
        yield reword(sentence, modal, verb, f"{be_for(modal.head, past=True)}{adverbs}able to {verb.text}")
    else:
        yield from _swap("can", sentence, modal, verb)


def _is_about_the_past(sentence: Sentence) -> bool:
    """The tense of its other verbs decides, or else the tense of the nearest earlier sentence."""
    start = sentence.span().start
    for one in reversed(sentences_of(sentence.block, sentence.source)):
        if one.span().start <= start and (tags := {word.tag for word in one.parse} & {"VBD", "VBZ", "VBP"}):
            return tags == {"VBD"}
    return False


def _is_negative(sentence: Sentence, modal: Word) -> bool:
    return word_at(sentence.parse, modal.i + 1).lower in ("not", "n't", "never")


def _swap(plain: str, sentence: Sentence, modal: Word, verb: Word) -> Iterator[Rewording]:
    if word_at(sentence.parse, modal.i + 1).lower != "n't":
        yield reword(sentence, modal, verb, plain + sentence.shown(modal.end, verb.end))


_WORDINGS = {"should": _should, "would": _would, "could": _could}
