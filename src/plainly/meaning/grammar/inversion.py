"""Finds a statement that the other version makes from the other side.

"Do not open it unless it is cold" and "Open it only if it is cold" agree, although one has lost two negations.
"""

import re
from collections import Counter

from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token
from plainly.oracle.language.words import SUBJECTS, Word

_EXCLUSION = re.compile(r"\b(?:not|no|never|cannot|none|neither|nobody|nothing|unless|until|without|except)\b|n't")
_BORDER = re.compile(
    r"\b(?:than|within|beyond|exceed\w*|above|below|over|unless|until|if|when|while|after|before|without|except\w*|"
    r"other|else|that|who|as \w+)\b"
)
_LIMIT = re.compile(
    r"\b(?:only|at (?:most|least)|max\w*|minimum|limit\w*|highest|lowest|or (?:less|more|fewer)|until|less|"
    r"(?:more|fewer) than)\b"
)
_COMPARES = re.compile(r"\b(?:than|as \w+(?: \w+)? as|more|less)\b")


def is_inverted(token: Token, view: View) -> bool:
    own = token.statement.lower
    facing = " ".join(statement.lower for statement in view.around(token))
    limits = [Counter(_LIMIT.findall(reading.lower)) for reading in (view.own, view.other)]
    return _is_limit_for(facing, limits[1] - limits[0], own) or _is_limit_for(own, limits[0] - limits[1], facing)


def _is_limit_for(text: str, new_limits: Counter[str], excluding: str) -> bool:
    has_new_limit = any(limit in new_limits for limit in _LIMIT.findall(text))
    has_lost_exclusion = len(_EXCLUSION.findall(excluding)) > len(_EXCLUSION.findall(text))
    return has_new_limit and has_lost_exclusion and bool(_BORDER.search(excluding))


def is_comparison_from_the_other_side(token: Token, other: Token) -> bool:
    """As in "A is hotter than B" and "B is cooler than A": the two sentences have different subjects."""
    if not (_COMPARES.search(token.statement.lower) and _COMPARES.search(other.statement.lower)):
        return False
    subjects = [{one.of(word).key for word in _subject_words(one)} for one in (token, other)]
    return all(subjects) and subjects[0] != subjects[1]


def _subject_words(token: Token) -> list[Word]:
    subjects = token.clause.with_dep(*SUBJECTS)
    return [word for subject in subjects for word in subject.subtree() if token.of(word).is_term or word is subject]
