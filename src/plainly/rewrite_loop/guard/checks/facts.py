"""No fact goes, and none comes.

Words that only one version has are a paraphrase if the other version has such words in the same place.
"""

from collections.abc import Iterator
from itertools import groupby

from plainly.rewrite_loop.guard.alignment import View
from plainly.rewrite_loop.guard.breach import Breach
from plainly.rewrite_loop.guard.reading import Token, shown

_LEAST_KEPT = 0.22
_NEAR = 8  # In tokens.
_PARTS_OF_A_PARAPHRASE = ("VERB", "NOUN", "ADJ")


def check(old: View, new: View) -> Iterator[Breach]:
    terms = [token for token in old.own.terms if not token.is_free]
    if len(terms) > 1 and sum(not old.is_alone(token) for token in terms) < _LEAST_KEPT * len(terms):
        yield Breach("lost", "The rewrite keeps too few of the words that carry the facts. Stay closer to the source.")
        return
    for run in _runs(old):
        if _is_a_fact(run, old):
            yield Breach("lost", f"The rewrite lost {shown(run)}.")
    for run in _runs(new):
        if _is_a_fact(run, new):
            yield Breach("added", f"The rewrite added {shown(run)}, which is not in the source.")


def _runs(view: View) -> Iterator[list[Token]]:
    """Stretches of terms with no partner. A word that only repeats one from elsewhere does not end a stretch."""
    for statement in view.own.statements:
        for has_partner, group in groupby(statement.terms, key=lambda one: one.is_free or bool(view.partners(one))):
            run = list(group)
            if not has_partner and any(map(view.is_alone, run)):
                yield run


def _is_a_fact(run: list[Token], view: View) -> bool:
    size = sum(1 if view.is_alone(token) else 0.5 for token in run)
    stand_ins = _stand_ins(run, view)
    if size >= 3 + 1.5 * sum(stand_ins.values()):
        return True
    phrases = {token.phrase: token.in_phrase for token in run}.values()
    whole = [phrase for phrase in phrases if all(token in run for token in phrase if token.is_term)]
    # A stray word in a phrase that both versions have is no paraphrase of a whole other phrase.
    covered = sum(worth * _loose_share(token, view.back) for token, worth in stand_ins.items())
    if whole and size >= 1.75 + 1.5 * covered:
        return True
    return not stand_ins and any(map(_is_list_item, whole))


def _loose_share(token: Token, view: View) -> float:
    terms = {token, *(one for one in token.in_phrase if one.is_term)}
    return (sum(not view.partners(one) for one in terms) / len(terms)) ** 2


def _is_list_item(phrase: list[Token]) -> bool:
    has_noun = any(token.is_term and token.word.pos in ("NOUN", "PROPN") for token in phrase)
    return phrase[0].word.lower in (",", "and", "or") and has_noun


def _stand_ins(run: list[Token], view: View) -> dict[Token, float]:
    """The words of the other version that have no counterpart, near the place where this stretch belongs."""
    anchored = [token for token in view.own.terms if view.partners(token)]
    before = [token for token in anchored if token.place < run[0].place][-2:]
    after = [token for token in anchored if token.place > run[-1].place][:2]
    places = [match.place for edge in (*before, *after) for match in view.partners(edge)]
    nearby = (one for one in view.other.tokens if any(abs(one.place - place) <= _NEAR for place in places))
    return {token: worth for token in nearby if (worth := _worth(token, view.back))}


def _worth(token: Token, view: View) -> float:
    if token.kind != "word" or view.counterparts(token):
        return 0
    if token.is_term and not token.is_free:
        return 1
    return 0.5 if token.word.pos in _PARTS_OF_A_PARAPHRASE else 0
