"""A writer can leave a finding, with a reason. It stays a finding, but no attempt asks for it again."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from plainly.oracle.finding import Finding

_LONGEST_PLACE = 8  # In words. A longer finding goes by its opening words, and it outlives a small edit.
_LONGEST_REASON = 300
_SAME_SENTENCE = 0.5
WORDS_OF_AN_OPENING = 4
_ROW = re.compile(r'(?:"[^"]+",? ?){2,}')
_TOKEN = re.compile(r"\w+|;")


class Plea(msgspec.Struct, frozen=True):
    """What a writer asks for. The keys are those of `plainly record`."""

    id: str
    words: str
    why: str


class Leave(msgspec.Struct, frozen=True):
    rule: str
    words: str
    why: str

    def covers(self, finding: Finding) -> bool:
        own, other = _tokens(self.words), _tokens(finding.words)
        if not is_wide(finding):
            return (self.rule, own) == (finding.rule, other)
        shared = len(set(own) & set(other))
        return self.rule == finding.rule and shared >= _SAME_SENTENCE * max(len(set(own)), len(set(other)))


class LeftFinding(NamedTuple):
    finding: Finding
    why: str


def is_wide(finding: Finding) -> bool:
    return len(finding.words.split()) > _LONGEST_PLACE


def leaves_for(plea: Plea, findings: Sequence[Finding]) -> list[Leave]:
    """Empty if the plea names none of the findings."""
    why = " ".join(plea.why.split())[:_LONGEST_REASON]
    # A packet lists the words of several findings in a row, and an agent can copy that row.
    places = re.findall(r'"([^"]+)"', plea.words) if _ROW.fullmatch(plea.words) else [plea.words]
    return list(dict.fromkeys(Leave(one.rule, one.words, why) for words in places for one in _named(words, findings)))


def by_reason(left: Iterable[tuple[str, LeftFinding]]) -> Mapping[str, list[tuple[str, Finding]]]:
    """Each finding with the name of its file. Two reasons that differ only in case or punctuation are one."""
    first_wordings: dict[str, str] = {}
    groups: dict[str, list[tuple[str, Finding]]] = {}
    for name, (finding, why) in left:
        groups.setdefault(first_wordings.setdefault(_joined(why), why), []).append((name, finding))
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _named(words: str, findings: Sequence[Finding]) -> list[Finding]:
    """A writer quotes the words of a finding, its opening, some words around it or a part of it, or names its rule."""
    given = _joined(words)
    is_opening = len(_tokens(words)) >= WORDS_OF_AN_OPENING
    ways = (
        (one for one in findings if _joined(one.words) == given or one.rule == words),
        (one for one in findings if is_opening and is_wide(one) and _joined(one.words).startswith(given)),
        (one for one in findings if _joined(one.words) in given and given in _joined(one.context)),
        (one for one in findings if given in _joined(one.words) and (is_opening or not is_wide(one))),
    )
    return next(filter(None, map(list, ways)), []) if given.strip() else []


def _joined(text: str) -> str:
    """With a space at each end, so that `in` finds only whole words."""
    return f" {' '.join(_tokens(text))} "


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.casefold())
