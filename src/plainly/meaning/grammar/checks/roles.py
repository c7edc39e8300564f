"""No two things trade places, and a verb keeps the one who does it."""

from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import Clause, noun_phrase
from plainly.meaning.grammar.reading import Reading
from plainly.meaning.grammar.terms import Token, shown
from plainly.oracle.language.lexicon import words

_MUTUAL = words("match equal meet touch overlap connect link join talk correspond pair be conflict differ")
_NEAR = 10  # In tokens.
_MOST_RIVALS = 25


def check(old: View, new: View) -> Iterator[Breach]:
    if pair := next(_traded(old), None):
        yield Breach("role", f"In the rewrite, {quoted(pair[0].text)} and {quoted(pair[1].text)} trade places.")
        return
    for clause in old.own.clauses:
        actor = clause.roles.get("actor")
        others = old.facing(clause) if actor and clause.is_main else []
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
        return is_a_report and (is_named or actor.word.lower in ("i", "we"))
    rival, target = other.roles.get("actor"), other.roles.get("object")
    if not (rival and target and actor.is_term and rival.is_term and other.is_finite and clause.is_passive):
        return False
    names, rivals = ({term.key for term in noun_phrase(noun)} for noun in (actor, rival))
    is_known = any(term.key == rival.key and term.word.pos != "VERB" for term in old.own.terms)
    has_same_target = actor.key == target.key or clause.roles.get("object") in old.back.counterparts(target)
    return is_known and has_same_target and not names & rivals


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
            if min(gains) >= 1 and sum(gains) - kept >= (2 if are_alike else 3):
                yield one, other


def _weight(ties: set[tuple[str, str]]) -> int:
    return sum(1 if kind == "near" else 2 for kind, _ in ties)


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
