"""Gives the labels that the attribute ruler and the lemmatizer of the model would give, in a fraction of their time.

spaCy tries each pattern of the ruler on each token. Here, a token that came before costs one lookup.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc, Token
from spacy.tokens._retokenize import set_token_attrs

_PARTS = ["attribute_ruler", "lemmatizer"]
_INPUTS: list[int | str] = ["ORTH", "TAG", "DEP", "POS", "MORPH", "LEMMA"]  # All that those parts read.
_REMEMBERED_TOKENS = 30_000
_OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    "IN": lambda value, choices: value in choices,
    "NOT_IN": lambda value, choices: value not in choices,
    "REGEX": lambda value, pattern: value is not None and re.search(pattern, value),
}


class Labels(NamedTuple):
    lemma: str
    pos: str
    tag: str
    dep: str


class _Facts(NamedTuple):
    """What a pattern can ask of a token, under the names that it uses."""

    LOWER: str | None  # None stands for each word that no pattern names.
    TAG: str
    DEP: str
    IS_SPACE: bool


class _Pattern(NamedTuple):
    rule: int
    tokens: list[dict[str, Any]]
    target: int  # The token that the rule changes.


class Labeller:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        patterns = _patterns_of(nlp)
        self.replaced_parts = [] if patterns is None else _PARTS  # The caller must not run these.
        self._patterns = patterns or []
        conditions = [token["LOWER"] for pattern in self._patterns for token in pattern.tokens if "LOWER" in token]
        tests = [test for one in conditions for test in (one if isinstance(one, dict) else {"IN": [one]}).items()]
        self._named = {word for operator, words in tests if operator != "REGEX" for word in words}
        self._shapes = [re.compile(str(pattern)) for operator, pattern in tests if operator == "REGEX"]
        self._facts = lru_cache(_REMEMBERED_TOKENS)(self._read_facts)
        self._allowing_tag = cache(self._find_allowing_tag)
        self._opened_by = lru_cache(_REMEMBERED_TOKENS)(self._find_opened_by)
        self._labels: dict[tuple[int, ...], Labels] = {}

    def labels(self, doc: Doc) -> list[Labels]:
        if not self.replaced_parts:
            return list(map(_labels_of, doc))
        if len(self._labels) > _REMEMBERED_TOKENS:
            self._labels.clear()
        inputs = doc.to_array(_INPUTS).tolist()
        labels = []
        for index, rules in enumerate(self._rules_for_each([self._facts(*row[:3]) for row in inputs])):
            key = (*inputs[index], *rules)
            if key not in self._labels:
                self._labels[key] = self._apply(rules, doc[index])
            labels.append(self._labels[key])
        return labels

    def _rules_for_each(self, sentence: list[_Facts]) -> list[list[int]]:
        rules: list[list[int]] = [[] for _ in sentence]
        for start, facts in enumerate(sentence):
            for rule, tokens, target in self._opened_by(facts):
                end = start + len(tokens)
                if end == start + 1 or (end <= len(sentence) and all(map(_fits, sentence[start:end], tokens))):
                    rules[start + target].append(rule)
        return rules

    def _apply(self, rules: list[int], token: Token) -> Labels:
        ruler, lemmatizer = cast("tuple[AttributeRuler, Lemmatizer]", map(self._nlp.get_pipe, _PARTS))
        for rule in sorted(rules):  # A later rule wins.
            set_token_attrs(token, ruler.attrs[rule])
        if lemmatizer.overwrite or not token.lemma:
            token.lemma_ = lemmatizer.lemmatize(token)[0]
        return _labels_of(token)

    def _read_facts(self, form: int, tag: int, dep: int) -> _Facts:
        strings = self._nlp.vocab.strings
        lower = strings[form].lower()
        is_named = lower in self._named or any(shape.search(lower) for shape in self._shapes)
        return _Facts(lower if is_named else None, strings[tag], strings[dep], lower.isspace())

    def _find_allowing_tag(self, tag: str) -> list[_Pattern]:
        return [pattern for pattern in self._patterns if _meets(tag, pattern.tokens[0].get("TAG", tag))]

    def _find_opened_by(self, facts: _Facts) -> list[_Pattern]:
        return [pattern for pattern in self._allowing_tag(facts.TAG) if _fits(facts, pattern.tokens[0])]


def _labels_of(token: Token) -> Labels:
    return Labels(token.lemma_, token.pos_, token.tag_, token.dep_)


def _patterns_of(nlp: Language) -> list[_Pattern] | None:
    """None if the model needs more than this module knows. Then spaCy does the work."""
    if nlp.pipe_names[-len(_PARTS) :] != _PARTS:
        return None
    rules: list[Any] = cast(AttributeRuler, nlp.get_pipe(_PARTS[0])).patterns
    patterns = [
        _Pattern(number, tokens, rule["index"] % len(tokens))
        for number, rule in enumerate(rules)
        for tokens in rule["patterns"]
    ]
    is_known = all(
        name in _Facts._fields and (not isinstance(condition, dict) or all(map(_is_known, condition.items())))
        for pattern in patterns
        for token in pattern.tokens
        for name, condition in token.items()
    )
    return patterns if is_known else None


def _is_known(test: tuple[str, object]) -> bool:
    operator, argument = test
    return operator in _OPERATORS and not isinstance(argument, dict)


def _fits(facts: _Facts, token: dict[str, Any]) -> bool:
    return all(_meets(getattr(facts, name), condition) for name, condition in token.items())


def _meets(value: object, condition: object) -> bool:
    if isinstance(condition, dict):
        return all(_OPERATORS[operator](value, argument) for operator, argument in condition.items())
    return value == condition
