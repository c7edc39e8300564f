"""A pronoun that a split brings must point to the noun that the source had in its place."""

from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.clauses import Clause, noun_phrase
from plainly.meaning.grammar.reading import Reading
from plainly.meaning.grammar.terms import Token, shown

_IS_PLURAL = {"it": False, "they": True}
_NEAR = 6  # In tokens.


def check(old: View, new: View) -> Iterator[Breach]:
    for clause in new.own.clauses:
        pronoun = clause.subject
        if not pronoun or pronoun.word.lower not in _IS_PLURAL or clause.leader or not clause.is_main:
            continue
        sources = [one for one in new.facing(clause) if one.predicates[-1] in new.twins(clause.predicates[-1])]
        meant = _filler(sources[0], clause) if len(sources) == 1 and _is_sure(sources[0]) else None
        if meant is None or not meant.is_term or not _agrees(meant, pronoun):
            continue
        referents = _referents(pronoun, clause, new.own)
        if sources[0].head.word.dep == "relcl" and _follows_a_description(meant, pronoun, new):
            continue
        if referents and all(one.is_term and not _is_same(one, meant, new) for one in referents):
            place, now, was = map(shown, (pronoun.in_phrase, noun_phrase(referents[0]), noun_phrase(meant)))
            message = f'In {place}, "{pronoun.text}" now points to {now}, but the source means {was}.'
            yield Breach("pronoun", f"{message} Repeat the noun.")


def _follows_a_description(meant: Token, pronoun: Token, new: View) -> bool:
    """A pronoun can do the job of "which" right after its noun, unless a subject that acts stands before it."""
    before = [one for one in new.own.tokens[max(pronoun.place - _NEAR, 0) : pronoun.place] if one.is_term]
    if not before or before[-1] not in new.back.counterparts(meant):
        return False
    root = next(one for one in before[-1].statement.tokens if one.word.head is one.word)
    return root.word.lemma in ("be", "have") or new.own.clause_of[root].is_instruction


def _is_sure(source: Clause) -> bool:
    """The parser often joins a verb to the wrong verb before it."""
    return source.is_finite and (source.leader is None or (source.is_main and not source.is_passive))


def _filler(source: Clause, clause: Clause) -> Token | None:
    """The subject of "The job is slowed" is the subject of "It slows"."""
    role = "object" if clause.is_passive else "actor"
    if source.is_main and source.predicates[-1] is not source.head and not clause.is_passive:
        return source.subject  # As in "They are required to sign".
    if role == "actor" and role not in source.roles and "object" not in clause.roles:
        return source.roles.get("object")
    return source.roles.get(role)


def _referents(pronoun: Token, clause: Clause, reading: Reading) -> list[Token]:
    """A reader takes a subject for the subject before it."""
    if clause.head.word.dep == "conj" and clause.parent and (subject := clause.parent.subject) and subject.is_term:
        return [subject] if _agrees(subject, pronoun) else []
    for token in pronoun.statement.tokens[: pronoun.word.i]:
        home = reading.clause_of[token]
        if token.word.pos in ("NOUN", "PROPN") and _agrees(token, pronoun) and home.is_finite and home is not clause:
            return []  # A noun of its own sentence is nearer.
    found: list[Token] = []
    index = pronoun.statement.index
    for head in reading.statements[index - 1].tokens if index else []:
        before = reading.clause_of[head]
        if head is not before.head or not before.is_main:
            continue
        targets = [before.roles.get("object"), *map(head.of, head.word.with_dep("attr"))]
        nouns = [one for one in (before.subject, *targets) if one and _agrees(one, pronoun)]
        is_a_thing = before.subject is not None and before.subject.word.pos != "PROPN" and head.word.lemma != "be"
        for noun in nouns[:1] if is_a_thing else nouns:
            found += _referents(noun, before, reading) if noun.word.lower in _IS_PLURAL else [noun]
    return found


def _agrees(noun: Token, pronoun: Token) -> bool:
    is_plural = _IS_PLURAL.get(noun.word.lower, noun.word.tag.endswith("S"))
    return (noun.kind != "other" or noun.word.lower in _IS_PLURAL) and is_plural == _IS_PLURAL[pronoun.word.lower]


def _is_same(referent: Token, meant: Token, new: View) -> bool:
    if not new.back.counterparts(meant):
        return True  # The noun has another name now.
    keys, meant_keys = ({term.key for term in noun_phrase(noun)} for noun in (referent, meant))
    return referent.key in meant_keys or meant.key in keys or meant in new.counterparts(referent)
