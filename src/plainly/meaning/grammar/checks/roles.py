"""No two things trade places: the actor and the object, the source and the target, or the values of two cases."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, takewhile

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token
from plainly.oracle.language import Word

_Tie = tuple[str, object]
_DIRECTIONS = {"from": "from", "to": "to", "into": "to", "onto": "to", "than": "than", "instead": "not", "over": "than"}
_ROLES = {"nsubj": "actor", "agent": "actor", "dobj": "object", "nsubjpass": "object", "dative": "to"}
_MUTUAL = ("match", "equal", "meet", "touch", "overlap", "connect", "link", "join", "talk", "correspond")
_STRONG, _WEAK = 1.0, 0.4
_MARGIN = 1.5
_MOST_RIVALS = 12


def check(old: View, new: View) -> Iterator[Breach]:
    if pair := next(chain(_traded_ties(old, new), _traded_around_a_verb(old), _traded_sides(old)), None):
        yield Breach("role", f"In the rewrite, {quoted(pair[0])} and {quoted(pair[1])} trade places.")


def _traded_around_a_verb(old: View) -> Iterator[tuple[str, str]]:
    """This also finds a trade between words that stand in several sentences."""
    for verb in old.own.terms:
        matches = old.echoes(verb) if verb.word.pos == "VERB" else []
        if not matches or verb.word.lemma in _MUTUAL:
            continue
        cast, other_casts = _cast(verb), [_cast(match) for match in matches if match.key == verb.key]
        for (role, one), (other_role, other) in combinations(cast.items(), 2):
            if (
                one.keys().isdisjoint(other)
                and other_casts
                and all(
                    one.keys() & found.get(other_role, {}).keys() and other.keys() & found.get(role, {}).keys()
                    for found in other_casts
                )
            ):
                yield " ".join(one.values()), " ".join(other.values())


def _traded_sides(old: View) -> Iterator[tuple[str, str]]:
    """For "the store notifies the app", where the parser takes the verb for a noun."""
    for verb in old.own.terms:
        left, right = _sides(verb)
        if not left or not right or left[-1].key == right[-1].key or verb.word.lemma in _MUTUAL:
            continue
        others = [_sides(match) for match in old.echoes(verb) if match.text == verb.text]
        turned = [right[-1].key], [left[-1].key]
        if others and all(tuple([one.key for one in side[-1:]] for side in sides) == turned for sides in others):
            yield left[-1].text, right[-1].text


def _sides(verb: Token) -> tuple[list[Token], list[Token]]:
    """The term before a word that looks like a verb, and the terms after its article."""
    before, after = verb.statement.tokens[: verb.word.i], verb.statement.tokens[verb.word.i + 1 :]
    if not verb.word.lower.endswith("s") or not after or after[0].word.lower not in ("the", "a", "an", "each"):
        return [], []
    return [one for one in before[-1:] if one.is_term], list(takewhile(lambda one: one.is_term, after[1:]))


def _cast(verb: Token) -> dict[str, dict[str, str]]:
    """For each role around a verb, the key and the text of each word that fills it."""
    cast: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for token in verb.statement.terms:
        if token.clause is verb.clause and (role := _role(token.word)) and role[1] in (None, verb.word):
            cast[role[0]][token.key] = token.quantity.text if token.quantity else token.text
    return cast


def _traded_ties(old: View, new: View) -> Iterator[tuple[str, str]]:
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
                yield shown[key], shown[rival]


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
