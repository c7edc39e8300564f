"""No two things trade places: the actor and the object, the source and the target, or the values of two cases."""

from collections import defaultdict
from collections.abc import Iterator

from plainly.oracle.language import Word
from plainly.rewrite_loop.guard.alignment import View
from plainly.rewrite_loop.guard.breach import Breach, quoted
from plainly.rewrite_loop.guard.reading import Token

_Tie = tuple[str, object]
_DIRECTIONS = {"from": "from", "to": "to", "into": "to", "onto": "to", "than": "than", "instead": "not", "over": "than"}
_ROLES = {"nsubj": "actor", "agent": "actor", "dobj": "object", "nsubjpass": "object", "dative": "to"}
_STRONG, _WEAK = 1.0, 0.4
_MARGIN = 1.5
_MOST_RIVALS = 12


def check(old: View, new: View) -> Iterator[Breach]:
    """Two words traded places if each one fits the ties of the other far better than its own."""
    same = {token: matches[0] for token in old.own.tokens if (matches := old.counterparts(token))}
    before: defaultdict[str, dict[_Tie, float]] = defaultdict(dict)
    after: defaultdict[str, dict[_Tie, float]] = defaultdict(dict)
    shown = {}
    for token in old.own.terms:
        if token in same and _can_trade(token):
            before[same[token].key] |= {
                (role, same[tied].key if tied in same else tied and tied.key): weight
                for role, tied, weight in _ties(token)
            }
            shown[same[token].key] = token.quantity.text if token.quantity else token.text
    for token in new.own.terms:
        after[token.key] |= {(role, tied and tied.key): weight for role, tied, weight in _ties(token)}

    holders: defaultdict[_Tie, list[str]] = defaultdict(list)
    for key in before:
        for tie in after[key].keys() - before[key].keys():
            holders[tie].append(key)

    def fit(one: str, other: str) -> float:
        """How much of what `one` had now belongs to `other` alone."""
        moved = (before[one].keys() - after[one].keys() - before[other].keys()) & after[other].keys()
        return sum(before[one][tie] for tie in moved if tie[1] not in (one, other))

    def kept(one: str, other: str) -> float:
        stayed = before[one].keys() & after[one].keys() - before[other].keys() - after[other].keys()
        return sum(before[one][tie] for tie in stayed if tie[0] not in ("part", "with") and tie[1] != other)

    for key in before:
        for rival in dict.fromkeys(holder for tie in before[key] for holder in holders[tie][:_MOST_RIVALS]):
            gains = fit(key, rival), fit(rival, key)
            if key < rival and min(gains) >= _WEAK and sum(gains) - kept(key, rival) - kept(rival, key) >= _MARGIN:
                yield Breach("role", f"In the rewrite, {quoted(shown[key])} and {quoted(shown[rival])} trade places.")
                return


def _can_trade(token: Token) -> bool:
    return token.kind != "word" or token.word.pos in ("NOUN", "PROPN", "ADJ")


def _ties(token: Token) -> Iterator[tuple[str, Token | None, float]]:
    """What a word belongs to, in a form that is the same for the active and the passive voice."""
    noun = token.word
    while noun.dep in ("compound", "amod", "nummod", "nmod", "poss", "appos") and noun.head is not noun:
        noun = noun.head
        yield "part", token.of(noun), _WEAK
    if role := _role(noun):
        yield role[0], token.of(role[1]) if role[1] else None, _STRONG
    for other in token.in_phrase:
        if other.place > token.place and other.word.pos == "ADP" and other.word.lower in _DIRECTIONS:
            yield f"ahead of {_DIRECTIONS[other.word.lower]}", None, _WEAK * 2
        if other.is_term and other is not token and abs(other.place - token.place) <= 10:
            yield "with", other, _STRONG if other.kind != "word" and token.kind != "word" else _WEAK * 2


def _role(noun: Word) -> tuple[str, Word | None] | None:
    head = noun.head
    if noun.dep == "pobj" and head.lower == "by":
        return "actor", head.head
    if noun.dep == "nsubj" and head.lemma == "be" and (participles := head.with_dep("acomp")):
        return ("object", participles[0]) if any(one.lower == "by" for one in participles[0].children) else None
    if noun.dep == "pobj":
        direction = "from" if head.lower == "of" and head.head.lower == "out" else _DIRECTIONS.get(head.lower)
        return (direction, None) if direction else None
    if noun.dep == "attr" and (clauses := noun.with_dep("relcl")):  # "It is the scheduler that calls".
        return "actor", clauses[0]
    return (_ROLES[noun.dep], head) if noun.dep in _ROLES and head.lemma != "be" else None
