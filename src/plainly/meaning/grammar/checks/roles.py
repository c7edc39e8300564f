"""No two things trade places, and a verb keeps the one who does it."""

import re
from collections.abc import Iterator
from itertools import chain

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import Clause, noun_phrase
from plainly.meaning.grammar.reading import Reading
from plainly.meaning.grammar.terms import Token, shown
from plainly.oracle.language.lexicon import words

_MUTUAL = words("match equal meet touch overlap connect link join talk correspond pair be conflict differ")
_BY_AN_ACTOR = re.compile(r" by (?!default|hand|\w+ing )")
_NEAR = 10  # In tokens.
_MOST_RIVALS = 25


def check(old: View, new: View) -> Iterator[Breach]:
    if pair := next(chain(_traded(old), _on_other_sides(old)), None):
        yield Breach("role", f"In the rewrite, {quoted(pair[0].text)} and {quoted(pair[1].text)} trade places.")
        return
    for clause in old.own.clauses:
        for was, now in (("to", "from"), ("from", "to")):
            ends = old.partners(end) if (end := clause.roles.get(was)) and end.is_term else []
            if end and ends and all(new.own.clause_of[one].roles.get(now) is one for one in ends):
                yield Breach("role", f'The rewrite changed "{was}" to "{now}" before {shown(noun_phrase(end))}.')
        actor = clause.roles.get("actor")
        others = old.facing(clause) if actor and clause.is_finite else []
        if actor and others and all(_has_another_actor(actor, clause, other, old) for other in others):
            who, place = shown(noun_phrase(actor) or [actor]), shown(clause.predicates[-1].in_phrase)
            yield Breach("role", f"In the source, {who} is the one who acts in {place}.")


def _has_another_actor(actor: Token, clause: Clause, other: Clause, old: View) -> bool:
    verb = clause.predicates[-1]
    if not verb.is_term or verb.word.lemma in _MUTUAL or other.predicates[-1] not in old.partners(verb):
        return False
    if other.is_instruction:
        is_a_report = clause.force == "a fact" and clause.tense is not None and not other.head.statement.marker
        is_named = clause.is_passive and actor.kind == "word" and actor.word.lemma != "user"
        return clause.is_main and is_a_report and (is_named or actor.word.lower in ("i", "we"))
    rival, target = other.roles.get("actor"), other.roles.get("object")
    if not (rival and target and actor.is_term and rival.is_term and other.is_finite):
        return False
    names, rivals = ({term.key for term in noun_phrase(noun)} for noun in (actor, rival))
    is_known = any(term.key == rival.key and term.word.pos != "VERB" for term in old.own.terms)
    own_target = clause.roles.get("object")
    has_same_target = (
        actor.key == target.key or target.word.pos == "PRON" or own_target in old.back.counterparts(target)
    )
    return clause.is_passive and is_known and has_same_target and not (names <= rivals or rivals <= names)


def _on_other_sides(old: View) -> Iterator[tuple[Token, Token]]:
    """The order of the words shows who acts, also where the parse is wrong."""
    for verb in old.own.terms:
        matches = old.counterparts(verb) if _is_followed_by_its_actor(verb) else []
        if len(matches) != 1 or _is_followed_by_its_actor(match := matches[0]) or match.word.tag in ("VBN", "NN", "JJ"):
            continue
        (targets, actors), (new_actors, new_targets) = _sides(verb), _sides(match)
        first, second = _shared(targets, new_actors), _shared(actors, new_targets)
        if first and second and not _shared(actors, new_actors):
            yield first[-1], second[-1]


def _is_followed_by_its_actor(verb: Token) -> bool:
    return verb.word.lower.endswith(("ed", "en")) and bool(_BY_AN_ACTOR.match(verb.statement.lower, verb.word.end))


def _sides(verb: Token) -> tuple[list[Token], list[Token]]:
    """The terms of its phrase that stand only before it, and those that stand only after it."""
    terms = [one for one in verb.in_phrase if one.is_term]
    before, after = [one for one in terms if one.place < verb.place], [one for one in terms if one.place > verb.place]
    both = {one.key for one in _shared(before, after)}
    return [one for one in before if one.key not in both], [one for one in after if one.key not in both]


def _shared(these: list[Token], those: list[Token]) -> list[Token]:
    keys = {one.key for one in those}
    return [one for one in these if one.key in keys]


def _traded(old: View) -> Iterator[tuple[Token, Token]]:
    """Two terms traded places if each has the ties that the other had."""
    things = (one for one in old.own.terms if one.word.pos not in ("VERB", "ADV"))
    pairs = [(one, matches[0]) for one in things if (matches := old.counterparts(one))]
    keys = {one: match.key for one in old.own.tokens for match in (old.counterparts(one) or old.twins(one))[:1]}
    ties = {
        one: _ties(one, reading, keys)
        for pair in pairs
        for one, reading in zip(pair, (old.own, old.other), strict=True)
    }
    for index, (one, match) in enumerate(pairs):
        for other, other_match in pairs[index + 1 : index + _MOST_RIVALS]:
            if one.key == other.key or (one.kind == "number") != (other.kind == "number"):
                continue
            four = (one, other, match, other_match)
            had, other_had, has, other_has = (
                {tie for tie in ties[token] if tie[1] not in (match.key, other_match.key)} for token in four
            )
            gains = _weight((had - other_had) & (other_has - has)), _weight((other_had - had) & (has - other_has))
            kept = _weight((had - other_had) & (has - other_has)) + _weight((other_had - had) & (other_has - has))
            are_alike = len({token.word.dep for token in four}) == 1
            if min(gains) > 0 and sum(gains) - kept >= (1 if are_alike else 3.5):
                yield one, other


def _weight(ties: set[tuple[str, str]]) -> float:
    return sum(0.5 if kind == "near" else 2 for kind, _ in ties)


def _ties(token: Token, reading: Reading, keys: dict[Token, str]) -> set[tuple[str, str]]:
    """What a term belongs to. `keys` gives the words of the source as the rewrite has them."""
    near = [one for one in token.in_phrase if one.is_term and 0 < abs(one.place - token.place) <= _NEAR]
    ties = [("near" if "word" in (one.kind, token.kind) else "value", one) for one in near]
    noun = token
    while noun.word.dep in ("compound", "amod", "nummod", "nmod", "poss", "appos"):
        noun = noun.of(noun.word.head)
        ties.append(("part", noun))
    directions = set()
    for clause in {reading.clause_of[one] for one in noun.statement.tokens}:
        roles = {role for role, filler in clause.roles.items() if filler is noun}
        directions |= {(role, "") for role in roles & {"from", "to", "than"}}
        if clause.predicates[-1].word.lemma not in _MUTUAL:
            ties += [(role, clause.predicates[-1]) for role in roles & {"actor", "object"}]
    return directions | {(kind, keys.get(one, one.key)) for kind, one in ties}
