"""The sentences of a passage, and the terms that carry their facts."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from plainly.meaning.breach import quoted
from plainly.meaning.exact.quantities import Quantity
from plainly.meaning.exact.wording import Wording
from plainly.meaning.grammar import vocabulary
from plainly.oracle.language import Parse, Word, parse, parse_ahead
from plainly.oracle.language.lexicon import verb_of
from plainly.oracle.prose import ATOM
from plainly.oracle.segmentation import sentence_ranges
from plainly.oracle.source import Span

_REACH = 4  # How many terms on each side say where a word stands.
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "X", "NUM")
_PARTICLES = ("on", "off", "up", "down", "in", "out")
_OPENS_PHRASE = re.compile(
    r"[,;:()—–]|--|if|whether|unless|when|whenever|while|because|since|although|though|but|so|before|after|until|once|"
    r"which|whereas|and|or|prior|otherwise|then|provided"
)


@dataclass(eq=False)
class Statement:
    """One sentence."""

    index: int
    text: str  # With atoms.
    words: Parse
    marker: str
    tokens: list["Token"] = field(default_factory=list)

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    @cached_property
    def terms(self) -> list["Token"]:
        return [token for token in self.tokens if token.is_term]

    def between(self, start: int, end: int) -> list["Token"]:
        return [token for token in self.tokens if start <= token.word.start < end]


@dataclass(eq=False)
class Token:
    word: Word
    statement: Statement
    place: int  # Among all tokens of the passage.
    phrase: int  # Punctuation and joining words cut a sentence into phrases. That holds where a parse goes wrong.
    kind: Literal["word", "literal", "number", "other"]
    text: str
    key: str  # The same for the forms of one word.
    forms: tuple[str, ...]
    is_free: bool  # It needs no counterpart, as when a finding asks for it to go.
    quantity: Quantity | None = None

    @cached_property
    def is_term(self) -> bool:
        """Whether it carries a fact."""
        is_light = self.word.lemma in vocabulary.LIGHT_WORDS or self.word.lower in vocabulary.LIGHT_WORDS
        return self.kind in ("literal", "number") or (self.kind == "word" and not is_light)

    @cached_property
    def senses(self) -> frozenset[str]:
        return vocabulary.senses(self.forms)

    @cached_property
    def in_phrase(self) -> list["Token"]:
        return [token for token in self.statement.tokens if token.phrase == self.phrase]

    @cached_property
    def relatives(self) -> list["Token"]:
        """Its head and its dependents, also across a preposition."""
        near = [self.word.head, *self.word.children]
        near += [far for one in near if one.pos == "ADP" for far in (one.head, *one.children)]
        return [self.of(word) for word in near if word is not self.word]

    @cached_property
    def surroundings(self) -> dict[str, float]:
        """The keys of the terms around it, each with a weight for how near it is."""
        terms = self.statement.terms
        at = bisect_left(terms, self.place, key=lambda term: term.place)
        before, after = terms[max(at - _REACH, 0) : at], terms[at + self.is_term : at + self.is_term + _REACH]
        ranked = sorted([*enumerate(reversed(before), 1), *enumerate(after, 1)], key=lambda pair: -pair[0])
        return {term.key: (1 if term.phrase == self.phrase else 0.4) / distance**0.5 for distance, term in ranked}

    def of(self, word: Word) -> "Token":
        """The token of another word of the same sentence."""
        return self.statement.tokens[word.i]


def shown(tokens: list[Token]) -> str:
    """The source from the first token to the last one, for a message."""
    statement = tokens[0].statement
    run = statement.tokens[tokens[0].word.i : tokens[-1].word.i + 1]
    gaps = [statement.text[one.word.end : later.word.start] for one, later in pairwise(run)]
    return quoted("".join(token.text + gap for token, gap in zip(run, [*gaps, ""], strict=False)).strip(" ,;:."))


def read_statements(wording: Wording) -> list[Statement]:
    sentences = list(_sentences(wording))
    parse_ahead(span.of(wording.text) for span, _ in sentences)
    # The check of the numbers reads an amount such as "an hour", which the other version can give in digits.
    free = wording.licensed | {at for one in wording.quantities if one.is_loose and one.unit for at in range(*one.span)}
    quantities = {index: one for one in wording.quantities if not one.is_loose for index in range(*one.span)}
    atoms = dict(zip((match.start() for match in re.finditer(ATOM, wording.text)), wording.atoms, strict=False))
    statements: list[Statement] = []
    place = phrase = 0
    for span, marker in sentences:
        text = span.of(wording.text)
        if not (words := parse(text)):
            continue
        statement = Statement(len(statements), text, words, marker)
        statements.append(statement)
        for word in statement.words:
            start = span.start + word.start
            phrase += word.i == 0 or bool(_OPENS_PHRASE.fullmatch(word.lower))
            token = Token(word, statement, place, phrase, "other", word.text, word.lower, (word.lower,), start in free)
            if inside := [atoms[index] for index in range(start, span.start + word.end) if index in atoms]:
                token.kind, token.text, token.key = "literal", inside[0].text, inside[0].value
                token.is_free |= inside[0].is_licensed
            elif quantity := quantities.get(start):
                if start == quantity.span.start:
                    token.kind, token.key, token.quantity = "number", quantity.value, quantity
            elif _is_a_switch(word, statement.words):
                token.kind, token.forms = "word", (f"turn {word.lower}",)
            elif word.pos in _CONTENT and word.text[0].isalnum() and word.lower not in ("n't", "'s"):
                token.kind, token.key, token.forms = "word", vocabulary.stem(_base(word)), _forms(word)
            statement.tokens.append(token)
            place += 1
    return statements


def _sentences(wording: Wording) -> Iterator[tuple[Span, str]]:
    for part in wording.parts:
        for start, end in sentence_ranges(part.span.of(wording.text)):
            yield Span(part.span.start + start, part.span.start + end), part.marker


def _is_a_switch(word: Word, words: Parse) -> bool:
    """As in "The feature is on", which says the same as "enabled"."""
    if word.lower not in ("on", "off"):
        return False
    before = [one.lemma for one in words[max(word.i - 2, 0) : word.i] if one.lower not in ("not", "n't", "never")]
    return before[-1:] == ["be"] and not word.with_dep("pobj")


def _base(word: Word) -> str:
    """The parser misses the lemma of some participles, such as "rewritten" and "disabled"."""
    is_inflected = word.tag in ("VBN", "VBD", "VBG", "JJ") and word.lemma == word.lower
    return (is_inflected and verb_of(word.lower)) or word.lemma


def _forms(word: Word) -> tuple[str, ...]:
    particles = [child for child in word.children if child.lower in _PARTICLES and child.i > word.i]
    phrasal = [
        f"{word.lemma} {one.lower}" for one in particles if one.dep == "prt" or not one.children or one.i == word.i + 1
    ]
    return (*(phrasal if word.pos == "VERB" else ()), word.lower, _base(word), word.lemma)
