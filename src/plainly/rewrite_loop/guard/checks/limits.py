"""Limits hold: at least and at most, only, all and some, always and usually."""

import re
from collections.abc import Iterator

from plainly.rewrite_loop.guard.alignment import View
from plainly.rewrite_loop.guard.breach import Breach, quoted
from plainly.rewrite_loop.guard.reading import Token

_MORE = r"more|greater|higher|longer|larger|bigger|later|newer|warmer|hotter|faster|heavier"
_LESS = r"less|fewer|lower|shorter|smaller|earlier|colder|cooler|slower|lighter"
_FILLER = r"(?: (?:a|an|the|of|is|to|version|about|roughly|approximately|around))* $"
_BEFORE = {
    "at most": re.compile(rf"\b(?:(?:{_LESS}) than|at most|up to|within|under|below|max(?:imum)?|capped at){_FILLER}"),
    "at least": re.compile(rf"\b(?:(?:{_MORE}) than|at least|over|above|exceed\w*|beyond|min(?:imum)?){_FILLER}"),
}
_AFTER = {
    "at most": re.compile(rf"(?: \w+)? (?:(?:or|and) (?:{_LESS}|below|under)|at most|max(?:imum)?)\b"),
    "at least": re.compile(rf"(?: \w+)? (?:(?:or|and) (?:{_MORE}|above|over|up)|at least|min(?:imum)?)\b"),
}
_REVERSED = {"at most": "at least", "at least": "at most"}
_DENIED = re.compile(r"(?:\b(?:no|not|never|cannot)|n't)\b")
_ANY_BOUND = re.compile(
    r"\b(?:than|most|least|limit\w*|max\w*|min\w*|caps?|capped|before|after|until|only|in|from|reach\w*)\b"
)
_ONLY = re.compile(r"(?<!not )\b(?:only|solely|exclusively)\b")
_LIKE_ONLY = re.compile(
    r"\b(?:only|sole\w*|exclusive\w*|just|alone|single|no other|not? \w+|other than|except|unless|until|restrict\w*|"
    r"limit\w*|reserved|nothing|nobody|must)\b|n't"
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
    r"\b(?:can|may|might|could|tend\w*|most|some|common\w*|typical|usual|normal|frequent\w*|intermittent\w*|likely|flaky|default)\b"
)


def check(old: View, new: View) -> Iterator[Breach]:
    yield from _bounds(old)
    for view in (old, new):
        change = "lost" if view.is_source else "added"
        for token in view.own.tokens:
            if _ONLY.match(token.statement.lower, token.word.start) and not _is_hyphenated(token):
                if not any(_LIKE_ONLY.search(statement.lower) for statement in view.around(token)):
                    yield Breach("limit", f'The rewrite {change} "{token.word.lower}" in {quoted(token.shown_phrase)}.')
            elif token.word.lower in _DEGREE and not token.is_free and _degree_changed(token, view):
                yield Breach("limit", f'The rewrite {change} "{token.word.lower}" in {quoted(token.shown_phrase)}.')


def _is_hyphenated(token: Token) -> bool:
    return token.statement.text[: token.word.start].endswith("-")


def _bounds(old: View) -> Iterator[Breach]:
    for token in old.own.tokens:
        if token.quantity and (matches := old.counterparts(token)):
            before, afters = _bound(token), [_bound(match) for match in matches]
            unbounded = token if before is None else matches[0]
            is_said_another_way = None in (before, afters[0]) and _ANY_BOUND.search(
                " ".join(one.word.lower for one in unbounded.in_clause)
            )
            is_denied = any(_DENIED.search(one.statement.lower) for one in (token, *matches))
            if (
                before not in afters
                and not is_said_another_way
                and not (is_denied and _is_open_to_both(token, matches[0]))
            ):
                change = f"The rewrite changed the limit in {quoted(token.shown_phrase)}"
                yield Breach("limit", f"{change} to {quoted(matches[0].shown_phrase)}.")


def _is_open_to_both(one: Token, other: Token) -> bool:
    """A negation far from the number can turn the limit round: "Do not start with less than 5" needs at least 5."""
    return sum(bool(_DENIED.search(token.statement.lower)) for token in (one, other)) == 1 and None not in (
        _bound(one),
        _bound(other),
    )


def _bound(token: Token) -> str | None:
    assert token.quantity is not None
    text, start = token.statement.lower, token.word.start
    for bound, pattern in _BEFORE.items():
        if found := pattern.search(text, max(start - 50, 0), start):
            return _REVERSED[bound] if _DENIED.search(text, max(found.start() - 12, 0), found.start()) else bound
    return next(
        (bound for bound, pattern in _AFTER.items() if pattern.match(text, start + len(token.quantity.text))), None
    )


def _degree_changed(token: Token, view: View) -> bool:
    scale, level = _DEGREE[token.word.lower]
    if scale == 0:
        facing_text = " ".join(statement.lower for statement in view.around(token))
        if re.search(rf"\b{token.word.lower}\b", facing_text):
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
