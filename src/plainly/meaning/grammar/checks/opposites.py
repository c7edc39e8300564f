"""No word becomes its opposite, or a near word that names another thing."""

from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.checks.negation import is_from_the_other_side
from plainly.meaning.grammar.clauses import DENIALS
from plainly.meaning.grammar.terms import Token
from plainly.meaning.grammar.vocabulary import are_opposites, sides

_TURNS = ("prevent", "avoid", "instead", "rather", "unless", "remove")


def check(old: View, new: View) -> Iterator[Breach]:
    for token in old.own.tokens:
        if token.kind not in ("word", "other") or _is_kept(token, old):
            continue
        for other in (one for statement in old.stretch(token)[1] for one in statement.tokens):
            if (
                other.kind in ("word", "other")
                and not other.is_free
                and are_opposites(token.forms, other.forms)
                and not _is_kept(other, new)
                and _is_same_place(token, other, old)
                and _is_turned(token, old) == _is_turned(other, new)
                and not is_from_the_other_side(token, old)
            ):
                yield Breach("opposite", f'The rewrite changed "{_shown(token)}" to "{_shown(other)}".')


def _is_kept(token: Token, view: View) -> bool:
    """The other version has the word there, or one from the same side."""
    if token.kind == "other":
        return any(token.key == one.key for statement in view.stretch(token)[1] for one in statement.tokens)
    return any(match.key == token.key or sides(token.forms) & sides(match.forms) for match in view.partners(token))


def _is_same_place(token: Token, other: Token, old: View) -> bool:
    nearby = {*token.relatives, *(one for one in token.in_phrase if 0 < abs(one.place - token.place) <= 3)}
    neighbours = {match for one in nearby if one.is_term for match in old.twins(one)}
    return other in old.twins(token) or bool(neighbours & {*other.in_phrase, *other.relatives} - {other})


def _is_turned(token: Token, view: View) -> bool:
    """As in "is not open", which agrees with "is closed"."""
    before = (one for one in token.in_phrase if one.place < token.place)
    return any(one.word.lower in DENIALS or (one.word.lemma in _TURNS and not view.partners(one)) for one in before)


def _shown(token: Token) -> str:
    is_phrasal = token.word.pos == "VERB" and " " in token.forms[0]
    return token.forms[0] if is_phrasal and sides(token.forms[:1]) else token.text
