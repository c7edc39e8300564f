"""A number that is a maximum does not become a minimum, or an exact value."""

import re
from collections.abc import Iterator
from typing import Literal

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.terms import Token, shown

_Bound = Literal["at most", "at least"]

_MORE = r"more|greater|higher|longer|larger|bigger|later|newer|warmer|hotter|faster|heavier|wider|thicker|better"
_LESS = r"less|fewer|lower|shorter|smaller|earlier|sooner|colder|cooler|slower|lighter|thinner"
_FILLER = r"(?: (?:a|an|the|of|is|to|version|about|roughly|approximately|around|and including))* $"
_UNIT = r"\S*(?: \S+){0,3}?"
_BEFORE: dict[_Bound, re.Pattern[str]] = {
    "at most": re.compile(
        rf"\b(?:(?:{_LESS}) than|at most|up to|within|under|below|max(?:imum)?|capped at){_FILLER}|(?:<=?|≤) ?$"
    ),
    "at least": re.compile(
        rf"\b(?:(?:{_MORE}) than|at least|over|above|exceed\w*|beyond|min(?:imum)?){_FILLER}|(?<![-=])(?:>=?|≥) ?$"
    ),
}
_AFTER: dict[_Bound, re.Pattern[str]] = {
    "at most": re.compile(rf"{_UNIT}(?<![,;]) (?:(?:or|and) (?:{_LESS}|below|under)|at most)\b(?! than)"),
    "at least": re.compile(
        rf"{_UNIT}(?<![,;]) (?:(?:or|and) (?:{_MORE}|above|over|up)|at least)\b(?! than| \d)|[\d.\ufffc]+\+(?!\w)"
    ),
}
_VERSION = re.compile(r"v?\d+(?:\.[\dx]+)*")
_TURNS_A_BOUND = r"(?:\b(?:no|not|never|cannot)|n't) (?:be |go )?(?:any )?"
_NEGATION = re.compile(f"{_TURNS_A_BOUND}$")
_EXCLUDES = re.compile(
    rf"(?!{_TURNS_A_BOUND}(?:\w+ than|exceed|above|below|over|under))"
    r"(?:\b(?:no|not|never|cannot|none|nobody|unless|rarely|fails? to|reject\w*|refuse\w*)|n't)\b"
)
_ANY_BOUND = re.compile(
    r"\b(?:than|most|least|limit\w*|max\w*|min(?:im\w+)?|caps?|capped|before|after|until|only|in|from|reach\w*|"
    r"pass\w*|past|a?cross\w*|hits?|prior|as \w+ as|highest|lowest|first)\b"
)
_NO_BOUND = re.compile(r"\b(?:exactly|about|roughly|around) $")
_MOVES = re.compile(r"\b(?:bump|go|went|scal|ramp|mov|rais|turn|push|add|sum|back|round)\w* up to $")
_STRICT = re.compile(r"\b(?:more|less|fewer|greater) than $|(?<![-=])[<>] ?$")
_INCLUSIVE = re.compile(r"\b(?:at most|at least|and including|(?:max|min)imum of) $|(?:[<>]=|[≤≥]) ?$")
_LOOK_BACK = 50
_NEGATION_REACH = 16


def check(old: View, new: View) -> Iterator[Breach]:
    for token in old.own.tokens:
        matches = old.counterparts(token) if token.quantity or _VERSION.fullmatch(token.key) else []
        if matches and not any(_agree(token, match, old) for match in matches):
            before, after = _shown(token), _shown(matches[0])
            yield Breach("limit", f"The rewrite changed the limit in {before} to {after}.")


def _shown(token: Token) -> str:
    """With a bound such as "or later", which starts another phrase."""
    text, first = token.statement.lower, token.in_phrase[0].word.start
    ends = [found.end() for pattern in _AFTER.values() if (found := pattern.match(text, token.word.start))]
    return shown(token.statement.between(first, max([token.in_phrase[-1].word.end, *ends])))


def _agree(one: Token, other: Token, view: View) -> bool:
    (first, first_exclusions), (second, second_exclusions) = _read(one), _read(other)
    if first == second:
        return first_exclusions != second_exclusions or {_edge(one), _edge(other)} != {"strict", "inclusive"}
    if first and second:
        # A negation far from the number can turn the limit round: "Do not start with less than 5" needs at least 5.
        own, facing = view.cues(_EXCLUDES, one)
        is_near = any(_EXCLUDES.search(shown(token.in_phrase).lower()) for token in (one, other))
        return first_exclusions != second_exclusions and (is_near or len(own) != len(facing))
    unbounded = other if first else one
    if _NO_BOUND.search(unbounded.statement.lower, 0, unbounded.word.start):
        return False
    clause = (view.other if first else view.own).clause_of[unbounded]
    return bool(_ANY_BOUND.search(f"{clause.lower} {shown(unbounded.in_phrase).lower()}"))


def _read(token: Token) -> tuple[_Bound | None, int]:
    """The bound of a number, and how many other words of its sentence exclude something."""
    text, start = token.statement.lower, token.word.start
    exclusions = len(_EXCLUDES.findall(text))
    if _MOVES.search(text, max(start - _LOOK_BACK, 0), start):
        return None, exclusions
    for bound, pattern in _BEFORE.items():
        if found := pattern.search(text, max(start - _LOOK_BACK, 0), start):
            if _NEGATION.search(text, max(found.start() - _NEGATION_REACH, 0), found.start()):
                return "at most" if bound == "at least" else "at least", exclusions
            return bound, exclusions
    return next((bound for bound, pattern in _AFTER.items() if pattern.match(text, start)), None), exclusions


def _edge(token: Token) -> Literal["strict", "inclusive"] | None:
    """Whether the number itself is allowed, where the words leave no doubt."""
    before = token.statement.lower[max(token.word.start - _LOOK_BACK, 0) : token.word.start]
    if found := _STRICT.search(before):
        return None if re.search(r"\b(?:no|not|never|cannot)\b|n't", before[: found.start()]) else "strict"
    return "inclusive" if _INCLUSIVE.search(before) else None
