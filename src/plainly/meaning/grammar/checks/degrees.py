"""Limits hold: only, all and some, always and usually."""

import re
from collections.abc import Iterator

from plainly.meaning.breach import Breach
from plainly.meaning.grammar.alignment import View
from plainly.meaning.grammar.terms import Token, shown

_ONLY = r"(?<!not )(?<!-)(?:only|solely|exclusively)(?! then|(?: \w+)? (?:after|once))"
_LIKE_ONLY = (
    r"only|sole|just|alone|single|no|not|n't|other than|except|unless|until|as long as|provided|restrict\w*|limit\w*|"
    r"reserved|nothing|nobody|never|purely|merely|simply|confin\w*|specific"
)
_HOW_OFTEN = r"usually|typically|normally|generally|often|mostly|sometimes|occasionally|rarely|seldom"
_HOW_MANY = (
    r"(?:^|(?<=, )|(?<=that ))(?:some|most|many|several)(?= (?:[\w-]+ )?\w+s\b(?! to| of))|(?:some|most) of|"
    r"not (?:all|every|always)"
)
_PARTLY = (
    r"some\w*|most\w*|many|several|few|certain|various|multiple|numerous|number of|part\w*|majority|nearly|almost|"
    r"lots?|much|little|not (?:\w+ ){0,2}(?:all|every|always)|usual\w*|typical\w*|normal\w*|general\w*|ordinar\w+|"
    r"(?:un)?common\w*|frequent\w*|occasion\w*|rare\w*|tend\w*|mainly|largely|primar\w+|intermittent\w*|as a rule|"
    r"default|likely"
)
_NEARLY = r"essential\w*|virtual\w*|practical\w*|more or less|about|around|roughly|close|under|one (?:cause|reason|of)"
# Each limit, and the words of the other version that can say the same.
_LIMITS = [
    (re.compile(rf"\b(?:{limit})\b"), re.compile(rf"\b(?:{limit}|{alike})\b"))
    for limit, alike in (
        (_ONLY, _LIKE_ONLY),
        ("partly|partially|largely|nearly|almost", f"{_PARTLY}|{_NEARLY}"),
        (_HOW_OFTEN, f"{_PARTLY}|at times|now and (?:then|again)|time to time|situations|cases"),
        (_HOW_MANY, f"{_PARTLY}|if"),
        ("temporarily|briefly", r"temporar\w+|brief|while|time|for now|moment|short|until|paus\w+|suspend\w*"),
        ("repeatedly|permanently", r"repeat\w*|again|ke(?:eps?|pt)|times|permanent|forever|for good|not|cannot"),
    )
]
# A writer adds "some" and "only" for the flow of a sentence too. In these forms they narrow what it says.
_NARROWS = re.compile(
    r"(?:^|(?<=and ))only|only (?:by|to|for)\b|most|usually|typically|(?<!^)sometimes|temporarily|permanently|"
    r"almost(?! n[oe])"
)
_OPPOSED = [
    (re.compile(rf"\b(?:{one})\b"), re.compile(rf"\b(?:{other})\b"))
    for pair in (
        (r"some|most|several", r"(?<!not )(?:all|every)"),
        (r"not (?:all|every)", r"none|not \w+ any"),
        (r"some|several|a few", r"(?<!the )(?<!at )most"),
        (r"usually|often|typically", r"always|rarely|sometimes|occasionally"),
    )
    for one, other in (pair, pair[::-1])
]


def check(old: View, new: View) -> Iterator[Breach]:
    for view, change in ((old, "lost"), (new, "added")):
        for token in view.own.tokens:
            if limit := _unmatched_limit(token, view):
                yield Breach("limit", f'The rewrite {change} "{limit}" in {shown(token.in_phrase)}.')
    for token in old.own.tokens:
        for one, other in _OPPOSED:
            if found := one.match(token.statement.lower, token.word.start):
                (_, kept), (had, has) = old.cues(one, token), old.cues(other, token)
                if has and not had and not kept:
                    change = f'"{found[0]}" to "{has[0][0]}"'
                    yield Breach("limit", f"The rewrite changed {change} in {shown(token.in_phrase)}.")


def _unmatched_limit(token: Token, view: View) -> str | None:
    text, start = token.statement.lower, token.word.start
    if token.is_free or not (view.is_source or _NARROWS.match(text, start)):
        return None
    for limit, alike in _LIMITS:
        if found := limit.match(text, start):
            own, other = view.cues(alike, token)
            if len(other) < len(own) and not view.cues(limit, token)[1]:
                return found[0]
    return None
