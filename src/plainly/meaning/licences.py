"""The changes that the findings of a passage ask for. The checks let those pass."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plainly.meaning.version import Version
from plainly.oracle.finding import Finding
from plainly.oracle.prose import ATOM
from plainly.oracle.rule_set import RuleSet
from plainly.oracle.source import Span
from plainly.settings import Settings

_QUOTED = re.compile(r'"([^"]+)"')
_NEGATION = r"\b(?:not|no|never|cannot|\w+n't)\b"
_CLAUSE_MARK = re.compile(r"[,;:!?](?!\w)|[—–]")
_LONGEST_PHRASE = 6  # In words.
_NAME_AND_NUMBER = 2  # As in "ticket 123".


class Licence(NamedTuple):
    unwanted: list[Span]  # In the old version.
    wanted: list[str]


def licence_of(old: Version, new: Version, settings: Settings) -> Licence:
    rules, licence = RuleSet.of(settings), Licence([], [])
    for finding in old.findings:
        if finding.is_teams:
            if _names_words_to_change(finding, old, new):
                _add_demand(licence, finding, old)
        elif (rule := rules.get(finding.rule)) and rule.word_list:
            licence.unwanted.append(finding.span)
            licence.wanted.extend(words for words in _QUOTED.findall(finding.message) if words != finding.words)
    return licence


def _names_words_to_change(finding: Finding, old: Version, new: Version) -> bool:
    """A team's rule can match any text. One that is about a comma or the form of a sentence frees none of its words."""
    size = len(finding.words.split())
    if finding.only_points or size > _LONGEST_PHRASE or _CLAUSE_MARK.search(finding.words):
        return False
    if finding.wanted:
        return any(_count(words, new) > _count(words, old) for words in finding.wanted)
    return finding.asks_removal or size == 1 or (size == _NAME_AND_NUMBER and any(map(str.isdigit, finding.words)))


def _count(words: str, version: Version) -> int:
    """The first word can take an ending, as in "turns off"."""
    first, *rest = map(re.escape, words.replace("’", "'").split())
    pattern = r"\s+".join([rf"(?<!\w){first.removesuffix('e')}\w{{0,4}}", *rest])
    return len(re.findall(rf"{pattern}(?!\w)", version.text.replace("’", "'"), re.IGNORECASE))


def _add_demand(licence: Licence, finding: Finding, old: Version) -> None:
    """Code, a negation, and a number that the replacement keeps are still checked."""
    sentence = old.document.sentence_at(finding.span.start)
    if sentence is None:
        return
    new = " ".join(finding.wanted)
    checked = [ATOM, *(rf"(?<!\d){number}(?!\d)" for number in re.findall(r"\d+", new) if number in finding.words)]
    if not new or all(re.search(_NEGATION, words, re.IGNORECASE) for words in (finding.words, new)):
        checked.append(_NEGATION)
    pattern = re.compile("|".join(checked), re.IGNORECASE)
    prose = sentence.prose.slice(*map(sentence.prose.index_at, finding.span))
    licence.unwanted.extend(prose.span(*stretch) for stretch in _stretches_without(pattern, prose.text))
    for words in finding.wanted:
        licence.wanted.extend(stretch.of(words).strip() for stretch in _stretches_without(pattern, words))


def _stretches_without(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    edges = [0, *(edge for match in pattern.finditer(text) for edge in match.span()), len(text)]
    return (span for span in map(Span, edges[::2], edges[1::2]) if span.of(text).strip())
