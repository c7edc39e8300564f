"""Steps keep their order, a cause does not become an effect, and "although" does not become "because"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Reading
from plainly.meaning.grammar.terms import Token, shown

_FORBIDS = re.compile(r"\b(?:not|never|cannot|nobody)\b|n't")
_SETS_ITS_OWN_PLACE = re.compile(r"\b(?:if|unless|not|never|or|before\w*|after|prior|once|first|until)\b|n't")
_CLAIMS = {"because": "is the cause of", "although": "is no cause of", "while": "is at the same time as"}
_EXCLUDES = {"is no cause of": "is the cause of", "is at the same time as": "comes before"}
_STEPS_AHEAD = 6


class _Claim(NamedTuple):
    relation: str
    first: list[Token]
    second: list[Token]


def check(old: View, new: View) -> Iterator[Breach]:
    stated = {
        (relation, one, other) for relation, first, second in _claims(new.own) for one in first for other in second
    }
    for relation, first, second in _claims(old.own):
        pairs = [(one, other) for one in _anchors(first, second, old) for other in _anchors(second, first, old)]
        kept = sum((relation, one, other) in stated for one, other in pairs)
        if relation in _EXCLUDES:
            turned = sum((_EXCLUDES[relation], one, other) in stated for one, other in pairs)
        else:
            turned = sum((relation, other, one) in stated for one, other in pairs)
        if turned > 2 * kept and turned * 4 >= len(pairs):
            change = "changes that" if relation in _EXCLUDES else "turns that round"
            yield Breach("order", f"In the source, {shown(first)} {relation} {shown(second)}. The rewrite {change}.")
            return


def _anchors(tokens: list[Token], others: list[Token], view: View) -> set[Token]:
    """The counterparts of the words that only this side has. The verbs decide, if there are any."""
    shared = {token.key for token in others}
    matches = {found[0] for token in tokens if token.key not in shared and len(found := view.partners(token)) == 1}
    return {one for one in matches if one.word.pos == "VERB"} or matches


def _claims(reading: Reading) -> list[_Claim]:
    claims = []
    for link in reading.links:
        own, governed = link.terms, [token for token in link.governed if token.is_term]
        # A denial turns the order round: "Do not open it before it cools".
        is_forbidden = any(_FORBIDS.fullmatch(token.word.lower) for token in link.governed)
        if link.relation in ("after", "before") and not is_forbidden:
            claims.append(_Claim("comes before", *((own, governed) if link.relation == "after" else (governed, own))))
        elif relation := _CLAIMS.get(link.relation):
            claims.append(_Claim(relation, own, governed))
    steps = [
        clause.terms
        for clause in reading.clauses
        if clause.is_instruction or (clause.parent is None and clause.head.statement.marker == "number")
        if not _SETS_ITS_OWN_PLACE.search(clause.head.statement.lower)
    ]
    for index, step in enumerate(steps):
        claims += [_Claim("comes before", step, later) for later in steps[index + 1 : index + _STEPS_AHEAD]]
    return [claim for claim in claims if claim.first and claim.second]
