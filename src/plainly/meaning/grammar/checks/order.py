"""Steps keep their order, and a cause does not become an effect."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Reading, Statement, Token, shown

Kind = Literal["time", "cause"]

# For each cue: whether the words after it come first, in time or as the cause.
_CUES: list[tuple[Kind, bool, re.Pattern[str]]] = [
    ("time", False, re.compile(r"\b(?:before|prior to|ahead of|followed by)\b(?= \w| \ufffc)")),
    ("time", True, re.compile(r"\b(?:after|once|as soon as|(?<=\w )since)\b(?= \w| \ufffc)")),
    (
        "cause",
        True,
        re.compile(r"\b(?:because|due to|caused by)\b|(?:^since|(?<=, )(?:since|as))\b(?= (?:the|it|they|\ufffc))"),
    ),
]
_THEN = re.compile(
    r"(?:^|(?<=, )|(?<=and )|(?<=; )|(?<=^we )|(?<=^it ))(?:only )?"
    r"(?:then|next|afterwards?|(?:after|following) (?:that|this|which)|at which point|"
    r"finally|(?<=, and )(?:when|once))\b"
)
_THUS = re.compile(
    r"(?:^|(?<=, ))(?:so(?! that)|thus|therefore|as a result|because of this|(?:this |which )?caus(?:e[sd]|ing))\b"
)
_FOLLOWS: list[tuple[Kind, re.Pattern[str]]] = [("time", _THEN), ("cause", _THUS)]
_REFERS_BACK = re.compile(r" (?:of )?(?:(?:that|this)\b(?! \w)|which\b)")
_FORBIDS = re.compile(r"(?:\b(?:not|never|cannot|nobody)|n't)\b[^,;]*$")
_NEXT_PART = re.compile(r";|, (?:and (?:once|after|when|before)|(?:after|following) which|since|because)\b")
_STEPS_AHEAD = 6


class _Link(NamedTuple):
    kind: Kind
    first: list[Token]
    second: list[Token]


def check(old: View, new: View) -> Iterator[Breach]:
    stated = {(link.kind, one, other) for link in _links(new.own) for one in link.first for other in link.second}
    linked = {token for _, *pair in stated for token in pair}
    for kind, first, second in _links(old.own):
        earlier, later = _anchors(first, second, old) & linked, _anchors(second, first, old) & linked
        if _verbs(earlier) and _verbs(later):
            earlier, later = _verbs(earlier), _verbs(later)
        kept = sum((kind, one, other) in stated for one in earlier for other in later)
        turned = sum((kind, other, one) in stated for one in earlier for other in later)
        if turned > 2 * kept and turned * 4 >= len(earlier) * len(later):
            relation = "comes before" if kind == "time" else "is the cause of"
            yield Breach(
                "order", f"In the source, {shown(first)} {relation} {shown(second)}. The rewrite turns that round."
            )
            return


def _verbs(tokens: set[Token]) -> set[Token]:
    """The steps themselves, without a purpose such as "To rotate the key"."""
    return {one for one in tokens if one.word.pos == "VERB" and "to" not in (aux.lower for aux in one.word.children)}


def _anchors(tokens: list[Token], others: list[Token], view: View) -> set[Token]:
    """The counterparts of the words that only this side has."""
    shared = {token.key for token in others}
    matches = (view.partners(token) for token in tokens if token.key not in shared)
    return {found[0] for found in matches if len(found) == 1}


def _links(reading: Reading) -> list[_Link]:
    links = [link for statement in reading.statements for link in _within(statement)]
    for previous, statement in pairwise(reading.statements):
        links += [
            _Link(kind, _main_terms(previous), statement.terms)
            for kind, cue in _FOLLOWS
            if (found := cue.search(statement.lower)) and found.start() < 4
        ]
    steps = [step for statement in reading.statements for step in _steps(statement)]
    for index, step in enumerate(steps):
        for later in steps[index + 1 : index + _STEPS_AHEAD]:
            if not re.search(r"\b(?:first|beforehand|before (?:that|this|you))\b", later[0].statement.lower):
                links.append(_Link("time", step, later))
    return [link for link in links if link.first and link.second]


def _main_terms(statement: Statement) -> list[Token]:
    """In "Before you connect it, clean it. Then ...", the next step follows only the second part."""
    return [token for token in statement.terms if token.in_phrase[0].word.lower not in ("before", "prior", "until")]


def _within(statement: Statement) -> Iterator[_Link]:
    def terms(start: int, end: int) -> list[Token]:
        return [token for token in statement.terms if start <= token.word.start < end]

    text = statement.lower
    for kind, comes_first, cue in _CUES:
        for found in cue.finditer(text):
            # A negation turns the order round: "Do not open it before it cools".
            if _REFERS_BACK.match(text, found.end()) or (kind == "time" and _FORBIDS.search(text, 0, found.start())):
                continue
            stop = re.compile(r"[,;:]|$").search(text, found.end())
            end = stop.start() if stop else len(text)
            main = terms(max(text.rfind(cut, 0, found.start()) for cut in (";", ", and ")) + 1, found.start())
            leads = not main or text[: found.start()].endswith((", and ", ", but "))
            next_part = _NEXT_PART.search(text, end + 1)
            pair = terms(found.end(), end), terms(end, next_part.start() if next_part else len(text)) if leads else main
            yield _Link(kind, *(pair if comes_first else pair[::-1]))
    for kind, cue in _FOLLOWS:
        for found in cue.finditer(text):
            yield _Link(kind, terms(0, found.start()), terms(found.end(), len(text)))


def _steps(statement: Statement) -> list[list[Token]]:
    """The items of a numbered list, and instructions, happen in the order in which they stand."""
    if statement.marker == "number":
        return [statement.terms] if statement.terms else []
    if re.search(r"\b(?:if|unless|not|never|or|before|after|prior|once)\b|n't", statement.lower):
        return []
    phrases = dict.fromkeys(statement.tokens[verb.i].phrase for verb in statement.instructions)
    return [terms for phrase in phrases if (terms := [token for token in statement.terms if token.phrase == phrase])]
