"""Limits hold: only, all and some, always and usually."""

import re
from collections.abc import Iterator

from plainly.rewrite_loop.guard.alignment import View
from plainly.rewrite_loop.guard.breach import Breach, quoted
from plainly.rewrite_loop.guard.reading import Token

_ONLY = re.compile(r"(?<!not )\b(?:only|solely|exclusively)\b")
_LIKE_ONLY = re.compile(
    r"\b(?:only|sole\w*|exclusive\w*|just|alone|single|no other|not? \w+|other than|except|unless|until|restrict\w*|"
    r"limit\w*|reserved|nothing|nobody|never|all but|must)\b|n't"
)
_JUST_ONE = re.compile(r"\b(?:at least one|one or more|any one)\b")
_SCALES = (
    {"all": "all every each any", "most": "most", "some": "some several few many certain"},
    {
        "always": "always",
        "usually": "usually typically normally generally often mostly",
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
    r"frequent\w*|intermittent\w*|likely|flaky|default)\b"
)


def check(old: View, new: View) -> Iterator[Breach]:
    for view in (old, new):
        change = "lost" if view.is_source else "added"
        for token in view.own.tokens:
            if _ONLY.match(token.statement.lower, token.word.start) and not _is_no_limit(token):
                if not any(_LIKE_ONLY.search(statement.lower) for statement in view.around(token)):
                    yield Breach("limit", f'The rewrite {change} "{token.word.lower}" in {quoted(token.shown_phrase)}.')
            elif token.word.lower in _DEGREE and not token.is_free and _degree_changed(token, view):
                yield Breach("limit", f'The rewrite {change} "{token.word.lower}" in {quoted(token.shown_phrase)}.')


def _is_no_limit(token: Token) -> bool:
    """As in "read-only". The check of the order reads "only then"."""
    text = token.statement.lower
    return text[: token.word.start].endswith("-") or text.startswith(" then", token.word.end)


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
        noun = token.word.head if token.word.dep in ("det", "amod", "predet") else None
        matches = view.counterparts(token.of(noun)) if noun and noun.lemma != "time" else []
        levels = {_DEGREE[one.lower][1] for match in matches for one in match.word.children if one.lower in _DEGREE}
        if levels:
            return level not in levels and "not" not in token.statement.lower
        # A bare plural means all of them, so only "some" and "most" cannot come or go.
        is_partial = token.word.lower in ("some", "most") and noun is not None and noun.tag == "NNS" and bool(matches)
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
