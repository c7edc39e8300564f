"""No word becomes its opposite."""

from collections import Counter
from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.checks.negation import is_denied
from plainly.meaning.grammar.inversion import is_comparison_from_the_other_side, is_inverted
from plainly.meaning.grammar.reading import Reading, Token
from plainly.meaning.grammar.vocabulary import sides


def check(old: View, new: View) -> Iterator[Breach]:
    before, after = _counts(old.own), _counts(new.own)
    for token in old.own.tokens:
        if token.kind not in ("word", "other") or token.is_free or not _is_rarer(token, before, after):
            continue
        if _is_kept(token, old):
            continue
        for other in old.opposites(token):
            shares_a_neighbour = _neighbours(token, old) & {near for near in other.in_phrase if near is not other}
            is_same_place = shares_a_neighbour or _fill_the_same_phrase(token, other)
            if _is_rarer(other, after, before) and is_same_place and not _agree(token, other, old):
                yield Breach("opposite", f'The rewrite changed "{_shown(token)}" to "{_shown(other)}".')


def _fill_the_same_phrase(*pair: Token) -> bool:
    """As in "when cold" and "when it is warm", where no other term says which place is meant."""
    is_only_term = all(one is token or not one.is_term for token in pair for one in token.in_phrase)
    return is_only_term and {token.in_phrase[0].word.lower for token in pair} <= {"if", "when", "while"}


def _agree(token: Token, opposite: Token, old: View) -> bool:
    is_turned = is_inverted(token, old) or is_comparison_from_the_other_side(token, opposite)
    return is_turned or is_denied(token) != is_denied(opposite)


def _is_kept(token: Token, view: View) -> bool:
    """The other version has the same word there, and no twin of the word shares it."""
    return any(match.key == token.key and view.back.partners(match) == [token] for match in view.partners(token))


def _labels(token: Token) -> list[object]:
    return [*sides(token.forms)] or [token.key]


def _counts(reading: Reading) -> Counter[object]:
    return Counter(label for token in reading.tokens for label in _labels(token))


def _is_rarer(token: Token, here: Counter[object], there: Counter[object]) -> bool:
    """Whether the other version has less of this word and its synonyms."""
    return any(there[label] < here[label] for label in _labels(token))


def _neighbours(token: Token, view: View) -> set[Token]:
    """The counterparts of the words that it belongs to."""
    related = [token.word.head, *token.word.children, *token.word.head.children]
    nearby = {*map(token.of, related), *(one for one in token.in_phrase if abs(one.place - token.place) <= 3)}
    return {match for one in nearby if one is not token and one.is_term for match in view.counterparts(one)}


def _shown(token: Token) -> str:
    is_phrasal = token.word.pos == "VERB" and " " in token.forms[0]
    return token.forms[0] if is_phrasal and sides(token.forms[:1]) else token.text
