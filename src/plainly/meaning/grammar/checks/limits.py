"""Limits hold: only, all and some, always and usually."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.reading import Token
from plainly.oracle.language import Word
from plainly.oracle.language.words import SUBJECTS

_ONLY = re.compile(r"(?<!not )\b(?:only|solely|exclusively)\b")
_LIKE_ONLY = re.compile(
    r"\b(?:only|sole\w*|exclusive\w*|just|alone|single|no other|not? \w+|other than|except|unless|until|restrict\w*|"
    r"limit\w*|reserved|nothing|nobody|never|all but|must|"
    r"purely|merely|simply|strictly|entirely|nowhere|dedicated|confin\w*|(?:specific|unique) to)\b|n't"
)
_ONLY_IF = re.compile(r"only (?:if|when)\b")
_STRANDED_ONLY = re.compile(r"^(?:if|when) [^,]*, .* only[.!]?$")
_COMPARES = re.compile(
    r"\b(?:than|before|after|until|over|under|above|below|beyond|past|within|exceed\w*|most|least|up to|more|less|"
    r"earl\w+|late\w*|soon\w*|max\w*|min(?:im\w+)?|limit\w*|compar\w+|then|too|or \w+er)\b"
)
_LATER = r"(?:after|once(?= \w+ \w+ \w))\b"
_SETS_AN_ORDER = re.compile(rf" (?:then\b|afterwards?\b|at (?:that|this) point|{_LATER})")
_WAITS = re.compile(rf"[^,;]* {_LATER}")
_KEEPS_AN_ORDER = re.compile(r"\b(?:when|after\w*|once|then|before|first|as soon as)\b")
_JUST_ONE = re.compile(r"\b(?:at least one|one or more|any one)\b")
_SCALES = (
    {"all": "all every each any", "most": "most", "some": "some several few many certain"},
    {
        "always": "always",
        "usually": "usually typically normally generally ordinarily often mostly",
        "sometimes": "sometimes occasionally",
        "rarely": "rarely seldom",
        "never": "never",
    },
)
_DEGREE = {
    word: (number, level)
    for number, scale in enumerate(_SCALES)
    for level, group in scale.items()
    for word in group.split()
}
_SOFTENS = re.compile(
    r"\b(?:can|may|might|could|tend\w*|most|some|(?:un)?common\w*|typical|usual|normal|"
    r"frequent\w*|intermittent\w*|(?:un)?likely|rare|occasion\w*|prone|flaky|"
    r"mainly|largely|overall|on the whole|by and large|in general|as a rule|majority|many|routinely|"
    r"regularly|default)\b"
)


def check(old: View, new: View) -> Iterator[Breach]:
    for view in (old, new):
        change = "lost" if view.is_source else "added"
        for token in view.own.tokens:
            is_degree = token.word.lower in _DEGREE and not token.is_free
            has_changed = _degree_changed(token, view) if is_degree else _is_an_unmatched_only(token, view)
            if has_changed and not view.is_reworded(token):
                yield Breach("limit", f'The rewrite {change} "{token.word.lower}" in {quoted(token.shown_phrase)}.')
    for token in old.own.tokens:
        if _only_left_its_condition(token, old):
            yield Breach("limit", f'The rewrite takes "only" away from its condition in {quoted(token.shown_phrase)}.')
        elif _is_a_lost_comparison(token, old):
            yield Breach("limit", f"The rewrite lost the comparison in {quoted(token.shown_phrase)}.")


def _only_left_its_condition(token: Token, old: View) -> bool:
    """As from "Use it only when A" to "When A, use it only"."""
    if not _ONLY_IF.match(token.statement.lower, token.word.start):
        return False
    return any(_STRANDED_ONLY.search(one.lower) for one in old.around(token))


def _is_a_lost_comparison(token: Token, old: View) -> bool:
    """As from "Do not retry earlier than that" to "Do not retry"."""
    words = token.statement.words
    if token.word.lower != "than" or words[token.word.i - 1].tag not in ("JJR", "RBR") or old.is_reworded(token):
        return False
    _, facing = old.cues(_COMPARES, token)
    return not facing


def _is_an_unmatched_only(token: Token, view: View) -> bool:
    if not _ONLY.match(token.statement.lower, token.word.start) or _is_no_limit(token, view):
        return False
    own, other = view.cues(_ONLY, token)
    return len(other) < len(own) and not any(_LIKE_ONLY.search(one.lower) for one in view.around(token))


def _is_no_limit(token: Token, view: View) -> bool:
    """As in "read-only". The check of the order reads "only then" and "only after"."""
    text = token.statement.lower
    is_about_a_verb = any(word.pos in ("VERB", "AUX") for word in token.statement.words[token.word.i + 1 :][:1])
    if is_about_a_verb and _WAITS.match(text, token.word.end):
        return any(one.marker == "number" or _KEEPS_AN_ORDER.search(one.lower) for one in view.around(token))
    return text[: token.word.start].endswith("-") or bool(_SETS_AN_ORDER.match(text, token.word.end))


def _degree_changed(token: Token, view: View) -> bool:
    scale, level = _DEGREE[token.word.lower]
    if scale == 0:
        facing_text = " ".join(statement.lower for statement in view.around(token))
        if re.search(rf"\b{token.word.lower}\b", facing_text):
            return False
        if level == "some" and re.search(r"\bnot (?:all|every)\b", facing_text):
            return False
        if level == "all" and _JUST_ONE.search(facing_text) and not _JUST_ONE.search(view.own.lower):
            return True
        noun = _counted_noun(token.word)
        matches = view.counterparts(token.of(noun)) if noun and noun.lemma != "time" else []
        levels = {
            _DEGREE[one.lower][1]
            for match in matches
            for one in match.statement.words
            if one.lower in _DEGREE and (one.head is match.word or _counted_noun(one) is match.word)
        }
        if levels:
            return level not in levels and "not" not in token.statement.lower
        # A bare plural means all of them, so only "some" and "most" cannot come or go.
        # That holds for a subject. Elsewhere, as in "it gives some tips", the word is hardly more than an article.
        is_subject = noun is not None and noun.tag == "NNS" and noun.dep in SUBJECTS
        is_partial = (token.word.lower == "most" or (token.word.lower == "some" and is_subject)) and bool(matches)
        return is_partial and not any(
            _SOFTENS.search(one.statement.lower) or one.word.with_dep("amod", "nummod") for one in matches
        )
    facing = view.around(token)
    levels = {
        _DEGREE[one.word.lower][1] for statement in facing for one in statement.tokens if one.word.lower in _DEGREE
    }
    if level in levels or level == "never":
        return False
    if levels & _SCALES[1].keys() - {"never"}:
        return True
    softened = any(_SOFTENS.search(statement.lower) for statement in facing)
    return level != "always" and not (
        softened and (level != "usually" or not re.search(r"\b(?:can|may|might|could)\b", token.statement.lower))
    )


def _counted_noun(quantifier: Word) -> Word | None:
    """The "keys" of "all keys" and of "all of the keys"."""
    if quantifier.dep in ("det", "amod", "predet"):
        return quantifier.head
    return next(
        (noun for one in quantifier.with_dep("prep") if one.lower == "of" for noun in one.with_dep("pobj")), None
    )
