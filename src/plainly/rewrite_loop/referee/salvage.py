"""Keeps the good sentences of a rewrite that was refused for another sentence."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from plainly.meaning import Breach
from plainly.meaning.documents.segments import Segment, share
from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.segmentation import sentence_ranges
from plainly.oracle.source import Span
from plainly.rewrite_loop.referee.state import Candidate, State
from plainly.rewrite_loop.referee.trial import Trial

_MOST_CHANGES = 8  # Each one costs a reading of the document.
# As a question, it keeps the text out until a judge clears it.
_REST_IN_DOUBT = Breach("lost", "A refused sentence has its old words again, and the rest can depend on the new ones.")
_WORD = re.compile(r"[^\W_]+")
_QUOTE = re.compile(r'["“]([^"“”]+)["”]')


class _Change(NamedTuple):
    """One or more old sentences, with the new ones that take their place."""

    old: str
    edit: Edit


def sound_parts(state: State, texts: Mapping[str, str]) -> dict[str, Candidate]:
    """For each passage, the version with only those changes of its text that pass each check alone."""
    changes = _divisible(state, texts)
    sound: dict[str, set[int]] = {key: set() for key in changes}
    for index in range(max(map(len, changes.values()), default=0)):
        alone = {key: {index} for key in changes if index < len(changes[key])}
        for key in _passing(state, changes, alone, needs_no_judge=True):
            sound[key].add(index)
    return _passing(state, changes, sound, needs_no_judge=True)


def unblamed_parts(state: State, texts: Mapping[str, str], reasons: Mapping[str, str]) -> dict[str, Candidate]:
    """For each passage, the version without the changes that its judge quotes. It needs a new review."""
    changes = _divisible(state, texts)
    chosen = {key: _unblamed(changes[key], reasons[key]) for key in changes}
    passed = _passing(state, changes, chosen, needs_no_judge=False)
    return {key: replace(one, questions=(*one.questions, _REST_IN_DOUBT)) for key, one in passed.items()}


def _unblamed(changes: Sequence[_Change], reason: str) -> set[int]:
    quotes = [_plain(part) for quote in _QUOTE.findall(reason) for part in re.split(r"\.\.\.|…", quote)]
    sides = [(_plain(change.old), _plain(change.edit.text)) for change in changes]
    return {
        index
        for index, (old, new) in enumerate(sides)
        if not any(quote.strip() and (quote in old or quote in new) for quote in quotes)
    }


def _plain(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _passing(
    state: State, changes: Mapping[str, list[_Change]], chosen: Mapping[str, set[int]], *, needs_no_judge: bool
) -> dict[str, Candidate]:
    texts = {
        one.id: apply_edits(one.text, _edits(changes[one.id], chosen[one.id]))
        for one in state.passages
        if one.id in chosen and 0 < len(chosen[one.id]) < len(changes[one.id])
    }
    passed = Trial(state).check(texts).passed if texts else {}
    return {key: candidate for key, candidate in passed.items() if not (needs_no_judge and candidate.questions)}


def _edits(changes: Iterable[_Change], chosen: Container[int]) -> list[Edit]:
    return [change.edit for index, change in enumerate(changes) if index in chosen]


def _divisible(state: State, texts: Mapping[str, str]) -> dict[str, list[_Change]]:
    unfinished = (one for one in state.passages if one.is_open or one.optional)
    changes = {one.id: _changes(one.text, texts[one.id]) for one in unfinished if one.id in texts}
    return {key: some for key, some in changes.items() if 1 < len(some) <= _MOST_CHANGES}


def _changes(old: str, new: str) -> list[_Change]:
    olds, news = _sentences(old), _sentences(new)
    if len(olds) < 2 or not news:
        return []
    places: list[tuple[Span, Span]] = []
    start = olds[0].span.start
    for sentence, heirs in zip(olds, share(olds, news), strict=True):
        if heirs:
            place = Span(sentence.span.start if places else start, sentence.span.end)
            places.append((place, Span(heirs[0].span.start, heirs[-1].span.end)))
        elif places:  # It went into the sentence before it.
            places[-1] = Span(places[-1][0].start, sentence.span.end), places[-1][1]
    changes = [_Change(place.of(old), Edit(place, heirs.of(new))) for place, heirs in places]
    return [change for change in changes if change.old != change.edit.text]


def _sentences(text: str) -> list[Segment]:
    spans = sentence_ranges(text.replace("\n", " "))
    return [Segment(span, None, "".join(span.of(text).split())) for span in spans]
