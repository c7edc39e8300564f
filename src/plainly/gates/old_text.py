"""Tells the findings in words that the model did not write now: those of the user, the work tree or a commit."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath

from plainly.concurrency import concurrently
from plainly.gates.assessment import TextChange, fingerprint
from plainly.gates.host_session import HostSession, with_latest
from plainly.gates.targets import Target
from plainly.gates.word_runs import LINK_TARGET, run_checksums, words_of
from plainly.oracle.engine import Report
from plainly.oracle.finding import Finding
from plainly.oracle.formats import FORMATS
from plainly.oracle.source import Span
from plainly.project.guarded_git import GuardedRepository

_MOST_DICTATED = 5_000
_MOST_PASSAGES = 12  # In one search, because git reads each file once for each phrase.
_MOST_SEARCHES = 5
_RECENT_MESSAGES = 30
_PHRASE_WORDS = 3
_CONTEXT_LINES = 25
_CAN_DIFFER = re.compile(r"""[`\['"]|[^ -~]""")  # Markup, line ends, and characters that have another form.
_PAGES = [".txt", *(suffix for one in FORMATS if one.is_documentation for suffix in one.suffixes)]


@dataclass(frozen=True)
class Past:
    """Where old text can be."""

    texts: Sequence[str] = ()
    commits: Sequence[str] = ("HEAD",)
    new_files: Collection[Path] = ()  # Their text in the work tree is not old.
    has_messages: bool = False  # Those of the recent commits.


@dataclass(frozen=True)
class _Passage:
    """The sentence of a finding, or its paragraph."""

    source: str
    words: list[str]
    can_stop: bool  # It can get a denial or a repair.


def note_dictation(prompt: str, session: HostSession) -> None:
    if words := words_of(prompt):
        session.dictated = with_latest(session.dictated, run_checksums(words), _MOST_DICTATED)


def dictated_fingerprints(change: TextChange, session: HostSession) -> set[str]:
    return _dictated(_passages(change), session)


def old_fingerprints(
    change: TextChange, target: Target, session: HostSession, past: Past, known: Collection[str]
) -> set[str]:
    """The result includes the `known` ones, which need no search."""
    passages = _passages(change)
    old = {*session.old, *known, *_dictated(passages, session)}
    new = {key: one for key, one in passages.items() if key not in old}
    for text in (change.decoded_before, *past.texts):
        new = _absent_from(text, new)
    for _ in range(_MOST_SEARCHES):
        count = len(new)
        for text in _search(target, past, [one for one in new.values() if one.can_stop]):
            new = _absent_from(text, new)
        if len(new) == count or count <= _MOST_PASSAGES:
            break
    return old | (passages.keys() - new.keys())


def _dictated(passages: dict[str, _Passage], session: HostSession) -> set[str]:
    dictated = set(session.dictated)
    return {key for key, one in passages.items() if dictated.issuperset(run_checksums(one.words))}


def _passages(change: TextChange) -> dict[str, _Passage]:
    return {fingerprint(one): _passage(one, change) for one in change.added_findings if not one.whole_text}


def _passage(finding: Finding, change: TextChange) -> _Passage:
    strings = change.report.document.strings
    source = strings.place_of(_span_of(finding, change.report)).of(strings.text)
    words = words_of(source.rstrip(" .!?"))  # A user who dictates a sentence often leaves out its last mark.
    return _Passage(source, words, change.settings.blocks(finding.severity) or finding.fix is not None)


def _span_of(finding: Finding, report: Report) -> Span:
    document, (start, end) = report.document, finding.span
    paragraph, sentence = document.paragraph_at(start), document.sentence_at(start)
    if paragraph is None or sentence is None:
        return finding.span
    whole = paragraph.block.span if report.rules.needs_paragraph([finding]) else sentence.span()
    return Span(min(start, whole.start), max(end, whole.end))


def _absent_from(text: str, passages: dict[str, _Passage]) -> dict[str, _Passage]:
    words = f" {' '.join(words_of(text))} " if passages else ""
    return {key: one for key, one in passages.items() if f" {' '.join(one.words)} " not in words}


def _search(target: Target, past: Past, passages: list[_Passage]) -> list[str]:
    """The parts of the repository that can hold one of the passages. One that it finds leads to those near it."""
    sample = passages[:: -(-len(passages) // _MOST_PASSAGES) or 1]
    phrases = {phrase for passage in sample for phrase in _phrases(passage.source)}
    if not phrases or target.top is None:
        return []
    repository = GuardedRepository(target.top)
    skipped = [
        f":(exclude,literal){path.relative_to(target.top)}" for path in past.new_files if target.top in path.parents
    ]
    searches = [partial(repository.lines_around, phrases, _CONTEXT_LINES, (), skipped)]
    if past.commits:  # Git must unpack each file of a commit, so it gets only the likely ones.
        pages = [f"*{suffix}" for suffix in {*_PAGES, PurePath(target.name).suffix} if suffix]
        searches.append(partial(repository.lines_around, phrases, _CONTEXT_LINES, past.commits, pages))
    if past.has_messages:
        searches.append(partial(repository.recent_messages, _RECENT_MESSAGES))
    return concurrently(lambda search: search(), searches, len(searches))


def _phrases(source: str) -> list[str]:
    """Two long phrases in a row. The old text can wrap in another place, but seldom in both."""
    parts = _CAN_DIFFER.split(LINK_TARGET.sub("\n", source.rstrip(" .!?")))
    lines = [part.lstrip("#/*> \t").split() for part in parts]
    size = 2 * _PHRASE_WORDS
    runs = [words[start : start + size] for words in lines for start in range(max(len(words) - size + 1, 1))]
    run = max(runs, key=lambda run: sum(map(len, run)), default=[])
    halves = (run[:_PHRASE_WORDS], run[-_PHRASE_WORDS:]) if len(run) > _PHRASE_WORDS else (run,)
    return [" ".join(half) for half in halves if half]
