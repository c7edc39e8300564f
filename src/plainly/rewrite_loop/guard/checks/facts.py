"""No fact goes, and none comes. Words that only one version has are a paraphrase if the other has such words there too."""

from collections.abc import Iterator
from itertools import groupby

from plainly.rewrite_loop.guard.alignment import View
from plainly.rewrite_loop.guard.breach import Breach, quoted
from plainly.rewrite_loop.guard.reading import Token

_LEAST_KEPT = 0.3


def check(old: View, new: View) -> Iterator[Breach]:
    terms = [token for token in old.own.terms if not token.is_free]
    if len(terms) > 1 and sum(not old.is_alone(token) for token in terms) < _LEAST_KEPT * len(terms):
        yield Breach("lost", "The rewrite keeps too few of the words that carry the facts. Stay closer to the source.")
        return
    for tokens in _unmatched(old, new):
        yield Breach("lost", f"The rewrite lost {_shown(tokens)}.")
    for tokens in _unmatched(new, old):
        yield Breach("added", f"The rewrite added {_shown(tokens)}, which is not in the source.")


def _unmatched(view: View, back: View) -> Iterator[list[Token]]:
    for run in _runs(view):
        alone = [token for token in run if view.is_alone(token)]
        stand_ins = _stand_ins(run, view, back)
        is_whole = all(token in run for token in run[0].in_phrase if token.is_term)
        is_list_item = is_whole and run[0].in_phrase[0].word.lower in (",", "and", "or") and run[0].word.pos != "ADV"
        if (
            len(alone) >= 3 + stand_ins * 1.5
            or (is_whole and len(alone) >= 2 + stand_ins * 2)
            or (is_list_item and not stand_ins)
        ):
            yield run


def _runs(view: View) -> Iterator[list[Token]]:
    """Stretches of terms with no counterpart. A word that only repeats one from elsewhere does not end a stretch."""
    for statement in view.own.statements:
        for is_loose, group in groupby(
            statement.terms, key=lambda token: view.is_alone(token) or _is_echo(token, view)
        ):
            run = list(group)
            if is_loose and any(map(view.is_alone, run)):
                yield run


def _is_echo(token: Token, view: View) -> bool:
    """Its counterpart stands among quite other words."""
    nearby = {
        match for other in token.in_phrase if other is not token and other.is_term for match in view.counterparts(other)
    }
    has_company = any(near.statement is match.statement for match in view.counterparts(token) for near in nearby)
    return not has_company and any(map(view.is_alone, token.in_phrase))


def _stand_ins(run: list[Token], view: View, back: View) -> int:
    """How many words of the other version have no counterpart, near the place where this stretch belongs."""
    terms = view.own.terms
    first, last = terms.index(run[0]), terms.index(run[-1])
    edges = [*terms[max(first - 2, 0) : first], *terms[last + 1 : last + 3]]
    places = [match.place for edge in edges for match in view.counterparts(edge)]
    return sum(
        back.is_alone(token) and any(abs(token.place - place) <= 8 for place in places) for token in back.own.terms
    )


def _shown(run: list[Token]) -> str:
    return quoted(run[0].statement.shown(run[0].word.i, run[-1].word.i))
