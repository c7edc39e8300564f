"""Finds the counterpart of each word in the other version of a passage."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from plainly.meaning.grammar.reading import Reading, Statement, Token
from plainly.meaning.grammar.vocabulary import are_opposites, share_root

_REACH = 4  # How many terms on each side say where a word stands.
_MOST_CANDIDATES = 12
_WINDOW = 48  # Of the words with one label, on each side. It keeps the work linear in a very long passage.


@dataclass(frozen=True, eq=False)
class View:
    """One version, seen against the other. Most checks run in both directions."""

    own: Reading
    other: Reading
    is_source: bool

    def counterparts(self, token: Token) -> list[Token]:
        """The same word or a synonym in the most similar surroundings. Several can be equally good."""
        return self._counterparts.get(token, [])

    @cached_property
    def back(self) -> "View":
        view = View(self.other, self.own, not self.is_source)
        vars(view)["back"] = self
        return view

    def partners(self, token: Token) -> list[Token]:
        """The counterparts that fit no other word of this version better."""
        return [match for match in self.counterparts(token) if token in self.back.counterparts(match)]

    @cached_property
    def anchors(self) -> list[Token]:
        """The terms that have a partner."""
        return [token for token in self.own.terms if self.partners(token)]

    def echoes(self, token: Token) -> list[Token]:
        """The partners, and each repeat that a split of the sentence brought."""
        repeats = (one for one in self._chosen_by.get(token, ()) if one.key == token.key)
        return list(dict.fromkeys([*self.partners(token), *repeats]))

    def is_alone(self, token: Token) -> bool:
        return token.is_term and not token.is_free and not self.counterparts(token)

    def facing(self, tokens: list[Token]) -> list[Statement]:
        """The sentences of the other version that hold the counterparts of these words."""
        found = (match.statement for token in tokens if token.is_term for match in self.counterparts(token))
        return sorted(set(found), key=lambda statement: statement.index)

    def around(self, token: Token) -> list[Statement]:
        """The sentences of the other version that say what stands around this word."""
        for nearby in (token.in_phrase, token.in_clause, token.statement.tokens):
            if statements := self.facing(nearby):
                return statements
        return self.other.statements[:_MOST_CANDIDATES]

    def opposites(self, token: Token) -> list[Token]:
        nearby = [other for statement in self.around(token) for other in statement.tokens if other.kind != "literal"]
        opposed = {forms for forms in {other.forms for other in nearby} if are_opposites(token.forms, forms)}
        return [other for other in nearby if other.forms in opposed]

    def stretch(self, token: Token) -> tuple[list[Statement], list[Statement]]:
        """The sentence of this word, and what became of it. A split or a merge widens both."""
        links = self._sentence_links
        others = {other for own, other in links if own is token.statement} or set(self.around(token))
        owns = {own for own, other in links if other in others} | {token.statement}
        return _with_unlinked(owns, self.own, links), _with_unlinked(others, self.other, links)

    def cues(self, pattern: re.Pattern[str], token: Token) -> list[list[re.Match[str]]]:
        """The matches in the stretch of this word: first in this version, then in the other."""
        return [[cue for one in side for cue in pattern.finditer(one.lower)] for side in self.stretch(token)]

    @cached_property
    def paraphrase_share(self) -> float:
        """The share of the terms that have no counterpart. The higher it is, the less the alignment proves."""
        return sum(map(self.is_alone, self.own.terms)) / max(len(self.own.terms), 1)

    def is_reworded(self, token: Token) -> bool:
        """Whether the other version has words of its own in this place, which can say what this word says."""
        anchors = [one for one in self.anchors if one.statement is token.statement]
        nearest = sorted(anchors, key=lambda one: abs(one.place - token.place))[:2]
        return any(
            self.back.is_alone(other)
            for anchor in nearest
            for match in self.partners(anchor)
            for other in match.in_phrase
        )

    @cached_property
    def _sentence_links(self) -> set[tuple[Statement, Statement]]:
        """Each sentence of both versions, with the sentence of the other version that shares most of its terms."""
        shared = Counter((one.statement, match.statement) for one in self.own.terms for match in self.partners(one))
        best = {statement: link for link, _ in reversed(shared.most_common()) for statement in link}
        return set(best.values())

    @cached_property
    def _chosen_by(self) -> dict[Token, list[Token]]:
        found: defaultdict[Token, list[Token]] = defaultdict(list)
        for one in self.other.tokens:
            for token in self.back.counterparts(one):
                found[token].append(one)
        return found

    @cached_property
    def _counterparts(self) -> dict[Token, list[Token]]:
        index: defaultdict[str, list[Token]] = defaultdict(list)
        for token in self.other.tokens:
            for label in _labels(token):
                index[label].append(token)
        own_surroundings, other_surroundings = _surroundings(self.own), _surroundings(self.other)
        scale = len(self.other.tokens) / max(len(self.own.tokens), 1)
        found = {}
        for token in self.own.tokens:
            nearby = (other for label in _labels(token) for other in _window(index[label], token.place * scale))
            similar = {other for other in nearby if _likeness(token, other)}
            nearest = sorted(similar, key=lambda other: (abs(other.place - token.place * scale), other.place))
            scores = {
                other: _likeness(token, other) + _overlap(own_surroundings[token], other_surroundings[other])
                for other in nearest[:_MOST_CANDIDATES]
            }
            best = max(scores.values(), default=0)
            found[token] = [other for other, score in scores.items() if score >= best - 0.15]
        return found


def _with_unlinked(
    chosen: set[Statement], reading: Reading, links: set[tuple[Statement, Statement]]
) -> list[Statement]:
    """A sentence that shares no term, such as "This is optional", belongs to the one before it."""
    linked = {statement for link in links for statement in link}
    return [
        statement
        for before, statement in pairwise([*reading.statements[:1], *reading.statements])
        if statement in chosen or (before in chosen and statement not in linked)
    ]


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


def _surroundings(reading: Reading) -> dict[Token, dict[str, float]]:
    found = {}
    for statement in reading.statements:
        terms, passed = statement.terms, 0
        for token in statement.tokens:
            before, after = terms[max(passed - _REACH, 0) : passed], terms[passed + token.is_term :][:_REACH]
            passed += token.is_term
            ranked = [*enumerate(reversed(before), 1), *enumerate(after, 1)]
            found[token] = {
                term.key: (1 if term.phrase == token.phrase else 0.4) / distance**0.5
                for distance, term in sorted(ranked, key=lambda pair: -pair[0])
            }
    return found


def _overlap(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(min(weight, other.get(key, 0)) for key, weight in one.items())
