"""Finds the counterpart of each word, clause and sentence in the other version of a passage."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, pairwise

from plainly.meaning.grammar.clauses import Clause
from plainly.meaning.grammar.reading import Reading
from plainly.meaning.grammar.terms import Statement, Token
from plainly.meaning.grammar.vocabulary import are_opposites, share_root

_LEAST_FIT = 0.5  # Of a substitute: about one shared neighbour.
_LONGEST_STRETCH = 30  # In sentences.
_MOST_CANDIDATES = 12
_WINDOW = 48  # Of the words with one label, on each side. It keeps the work linear in a very long passage.


@dataclass(frozen=True, eq=False)
class View:
    """One version, seen against the other. Most checks run in both directions."""

    own: Reading
    other: Reading
    is_source: bool

    @cached_property
    def back(self) -> "View":
        view = View(self.other, self.own, not self.is_source)
        vars(view)["back"] = self
        return view

    def counterparts(self, token: Token) -> list[Token]:
        """The same word or a synonym in the most similar surroundings. Several can be equally good."""
        return self._counterparts[token]

    def partners(self, token: Token) -> list[Token]:
        """The counterparts that fit no other word of this version better."""
        return [match for match in self.counterparts(token) if token in self.back.counterparts(match)]

    def is_alone(self, token: Token) -> bool:
        return token.is_term and not token.is_free and not self.counterparts(token)

    def twins(self, token: Token) -> list[Token]:
        """The partners, or else a word that only the other version has, and that stands in the same place."""
        return self.partners(token) or ([self._substitutes[token]] if token in self._substitutes else [])

    def facing(self, clause: Clause) -> list[Clause]:
        """The clauses with the same predicate, or else a clause with a new predicate and most of the same terms."""
        verbs = [one for one in clause.predicates if one.word.lemma not in ("be", "have", "do")]
        for predicate in reversed([one for one in verbs if one.is_term] or verbs):
            matches = [(match, self.other.clause_of[match]) for match in self.partners(predicate)]
            if found := [other for match, other in matches if match in other.predicates]:
                return found
        votes = Counter(self.other.clause_of[match] for term in clause.terms for match in self.twins(term))
        return [
            other
            for other, count in votes.most_common(1)
            if count * 2 >= max(len(clause.terms), len(other.terms), 3)
            and not any(one.is_term and self.back.partners(one) for one in other.predicates)
        ]

    def stretch(self, token: Token) -> tuple[list[Statement], list[Statement]]:
        """The sentence of this word, and what became of it. A split or a merge widens both."""
        return self._stretches[token.statement]

    def cues(self, pattern: re.Pattern[str], token: Token) -> list[list[re.Match[str]]]:
        """The matches in the stretch of this word: first in this version, then in the other."""
        return [[cue for one in side for cue in pattern.finditer(one.lower)] for side in self.stretch(token)]

    @cached_property
    def _substitutes(self) -> dict[Token, Token]:
        if not self.is_source:
            return {new: old for old, new in self.back._substitutes.items()}
        olds, news = (
            [one for one in view.own.tokens if one.kind == "word" and not view.counterparts(one)]
            for view in (self, self.back)
        )
        scale = len(self.other.tokens) / max(len(self.own.tokens), 1)
        fits = [
            (fit, old, new)
            for old in olds
            for new in _window(news, old.place * scale)
            if (old.is_term or new.is_term) and (fit := self._fit(old, new)) >= _LEAST_FIT
        ]
        found: dict[Token, Token] = {}
        taken = set()
        for _, old, new in sorted(fits, key=lambda one: -one[0]):
            if old not in found and new not in taken:
                found[old] = new
                taken.add(new)
        return found

    def _fit(self, old: Token, new: Token) -> float:
        if any(not one.is_term and one.word.with_dep("xcomp") for one in (old, new)):
            return 0  # The "has" of "has to" stands for no verb.
        related = {match for one in old.relatives if one.is_term for match in self.counterparts(one)}
        shared = _overlap(old.surroundings, new.surroundings) + len(related.intersection(new.relatives))
        return shared * (1 if old.word.pos == new.word.pos else 0.6) * (1 if old.is_term == new.is_term else 0.6)

    @cached_property
    def _stretches(self) -> dict[Statement, tuple[list[Statement], list[Statement]]]:
        owns, others = self.own.statements, self.other.statements
        shared = Counter((one.statement, match.statement) for one in self.own.terms for match in self.partners(one))
        best = {statement: pair for pair, _ in reversed(shared.most_common()) for statement in pair}
        pairs = [*best.values(), *(pair for pair, count in shared.items() if count > 2)]
        for side in (owns, others):
            # A sentence that shares no term, such as "This is optional", belongs to the one before it.
            pairs += [pair for pair in pairwise(side) if pair[1] not in best or pair[0] is side[0] not in best]
        if not shared:
            pairs += zip(owns, others[:1], strict=False)
        groups = {one: [one] for one in (*owns, *others)}
        for first, second in pairs:
            if groups[first] is not groups[second] and len(groups[first]) + len(groups[second]) <= _LONGEST_STRETCH:
                groups[first] += groups[second]
                groups |= dict.fromkeys(groups[second], groups[first])
        is_own = set(owns).__contains__
        ordered = {one: sorted(groups[one], key=lambda member: member.index) for one in owns}
        return {one: ([*filter(is_own, group)], [*filterfalse(is_own, group)]) for one, group in ordered.items()}

    @cached_property
    def _counterparts(self) -> dict[Token, list[Token]]:
        index: defaultdict[str, list[Token]] = defaultdict(list)
        for token in self.other.tokens:
            for label in _labels(token):
                index[label].append(token)
        scale = len(self.other.tokens) / max(len(self.own.tokens), 1)
        found = {}
        for token in self.own.tokens:
            nearby = (other for label in _labels(token) for other in _window(index[label], token.place * scale))
            similar = {other for other in nearby if _likeness(token, other)}
            nearest = sorted(similar, key=lambda other: (abs(other.place - token.place * scale), other.place))
            scores = {
                other: _likeness(token, other) + _overlap(token.surroundings, other.surroundings)
                for other in nearest[:_MOST_CANDIDATES]
            }
            best = max(scores.values(), default=0)
            found[token] = [other for other, score in scores.items() if score >= best - 0.15]
        return found


def _window(tokens: list[Token], place: float) -> list[Token]:
    middle = bisect_left(tokens, place, key=lambda token: token.place)
    return tokens[max(middle - _WINDOW, 0) : middle + _WINDOW]


def _labels(token: Token) -> list[str]:
    # A longer word can have a wrong tag in one version only.
    return (
        []
        if token.kind == "other" and len(token.key) < 7
        else [token.key[:4], token.key.removeprefix("re")[:4], *token.senses]
    )


def _likeness(one: Token, other: Token) -> float:
    is_literal = "literal" in (one.kind, other.kind) or "number" in (one.kind, other.kind)
    if one.key == other.key or (one.word.lower == other.word.lower and not is_literal):
        return 1
    if not one.kind == other.kind == "word" or are_opposites(one.forms, other.forms):
        return 0
    return 0.8 if share_root(one.key, other.key) else 0.3 if one.senses & other.senses else 0


def _overlap(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(min(weight, other.get(key, 0)) for key, weight in one.items())
