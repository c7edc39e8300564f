"""A passage as the heuristic checks read it: parsed sentences, and the terms that carry their facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from plainly.meaning.breach import quoted
from plainly.meaning.exact.layout import Marker
from plainly.meaning.exact.passage import Wording
from plainly.meaning.exact.quantities import Quantity
from plainly.meaning.grammar import vocabulary
from plainly.oracle.engine import examine
from plainly.oracle.language import Parse, Word, parse, parse_ahead
from plainly.oracle.language.lexicon import verb_of
from plainly.oracle.language.mood import imperatives
from plainly.oracle.prose import ATOM
from plainly.oracle.segmentation import sentence_ranges
from plainly.oracle.source import Span
from plainly.settings import Settings

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "X", "NUM")
_PARTICLES = ("on", "off", "up", "down", "in", "out")
_OPENS_PHRASE = re.compile(
    r"[,;:()—–]|--|if|whether|unless|when|whenever|while|because|since|although|though|but|so|before|after|until|once|which|"
    r"whereas|and|or|prior|otherwise|then|provided"
)
_WORD_RULES = "slop-word hedging marketing filler-opener hollow-closer narration flourish not-just phrasal-verb"
_RULES_THAT_REMOVE_WORDS = Settings(select=(*_WORD_RULES.split(), "nominalization", "unapproved-word"))


@dataclass(eq=False)
class Statement:
    """One sentence."""

    index: int
    text: str  # With atoms.
    words: Parse
    marker: Marker
    tokens: list["Token"] = field(default_factory=list)

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    @cached_property
    def instructions(self) -> list[Word]:
        return imperatives(self.words)

    @property
    def terms(self) -> list["Token"]:
        return [token for token in self.tokens if token.is_term]

    def shown(self, first: int = 0, last: int = -1) -> str:
        """The source words from one token to another."""
        tokens = self.tokens[first : last + 1 or None]
        gaps = [self.text[one.word.end : later.word.start] for one, later in pairwise(tokens)]
        return "".join(token.text + gap for token, gap in zip(tokens, [*gaps, ""], strict=False)).strip(" ,;:.")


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
    is_free: bool  # It needs no counterpart, as when a rule asks for it to go.
    quantity: Quantity | None

    @cached_property
    def is_term(self) -> bool:
        """Whether it carries a fact."""
        is_light = self.word.lemma in vocabulary.LIGHT_WORDS or self.word.lower in vocabulary.LIGHT_WORDS
        return self.kind in ("literal", "number") or (self.kind == "word" and not is_light)

    @cached_property
    def senses(self) -> frozenset[str]:
        return vocabulary.senses(self.forms)

    def of(self, word: Word) -> "Token":
        """The token of another word of the same sentence."""
        return self.statement.tokens[word.i]

    @cached_property
    def clause(self) -> Word:
        """The verb of the clause that holds it."""
        for word in (self.word, *self.word.ancestors()):
            if word.pos in ("VERB", "AUX") and word.dep not in ("aux", "auxpass", "amod", "compound", "xcomp", "acomp"):
                return word
        return word

    @cached_property
    def in_phrase(self) -> list["Token"]:
        return [token for token in self.statement.tokens if token.phrase == self.phrase]

    @cached_property
    def in_clause(self) -> list["Token"]:
        return [token for token in self.statement.tokens if token.clause is self.clause]

    @property
    def shown_phrase(self) -> str:
        return self.statement.shown(self.in_phrase[0].word.i, self.in_phrase[-1].word.i)


@dataclass(frozen=True, eq=False)
class Reading:
    passage: Wording
    statements: list[Statement]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for statement in self.statements for token in statement.tokens]

    @cached_property
    def terms(self) -> list[Token]:
        return [token for token in self.tokens if token.is_term]

    @cached_property
    def lower(self) -> str:
        return self.passage.text.lower()


def shown(tokens: list[Token]) -> str:
    """The source from the first token to the last one, for a message."""
    return quoted(tokens[0].statement.shown(tokens[0].word.i, tokens[-1].word.i))


def read_meaning(passage: Wording) -> Reading:
    sentences = list(_sentences(passage))
    parse_ahead(span.of(passage.text) for span, _ in sentences)
    # The other kinds of text have markup of their own, which would move the offsets.
    free = {
        index
        for one in examine(passage.text, "", _RULES_THAT_REMOVE_WORDS, kind="text").findings
        for index in range(*one.span)
    }
    # The check of the numbers reads an amount such as "an hour", which the other version can give in digits.
    free |= {index for one in passage.quantities if one.is_loose and one.unit for index in range(*one.span)}
    quantities = {index: one for one in passage.quantities if not one.is_loose for index in range(*one.span)}
    atoms = dict(zip((match.start() for match in re.finditer(ATOM, passage.text)), passage.atoms, strict=False))
    statements: list[Statement] = []
    place = phrase = 0
    for span, marker in sentences:
        text = span.of(passage.text)
        statement = Statement(len(statements), text, parse(text), marker)
        statements.append(statement)
        for word in statement.words:
            start = span.start + word.start
            phrase += word.i == 0 or bool(_OPENS_PHRASE.fullmatch(word.lower))
            inside = [atoms[index] for index in range(start, span.start + word.end) if index in atoms]
            token = Token(
                word, statement, place, phrase, "other", word.text, word.lower, (word.lower,), start in free, None
            )
            if inside:
                token.kind, token.text, token.key = "literal", inside[0].text, inside[0].value
            elif quantity := quantities.get(start):
                if start == quantity.span.start:
                    token.kind, token.key, token.quantity = "number", quantity.value, quantity
            elif _is_a_switch(word, statement.words):
                token.kind, token.forms = "word", (f"turn {word.lower}",)
            elif word.pos in _CONTENT and word.text[0].isalnum() and word.lower not in ("n't", "'s"):
                token.kind, token.key, token.forms = "word", vocabulary.stem(_base(word)), _forms(word)
            statement.tokens.append(token)
            place += 1
    return Reading(passage, statements)


def _sentences(passage: Wording) -> Iterator[tuple[Span, Marker]]:
    offset = 0
    for piece in passage.pieces:
        for start, end in sentence_ranges(piece.text):
            yield Span(offset + start, offset + end), piece.marker
        offset += len(piece.text) + 1


def _is_a_switch(word: Word, words: Parse) -> bool:
    """As in "The feature is on", which says the same as "enabled"."""
    return word.lower in ("on", "off") and word.i > 0 and words[word.i - 1].lemma == "be" and not word.with_dep("pobj")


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
