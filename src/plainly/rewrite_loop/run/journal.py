"""Stores each answer when it arrives, so that a run that stopped goes on with no second payment."""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from plainly import stored
from plainly.concurrency import concurrently
from plainly.errors import PlainlyError
from plainly.meaning.judges.protocol import Judge, Opinion, Opinions, Pair, joined
from plainly.meaning.judges.reviewer import batches, review_instructions
from plainly.places import state_folder
from plainly.writer_protocol import Answer, Request, Writer

_FORMAT_VERSION = 1
_DAYS_KEPT = 7


Paid = TypeVar("Paid")


class _Entry(msgspec.Struct, Generic[Paid], frozen=True):
    value: Paid
    fresh: bool  # It came in a run with --fresh.


class Journal:
    """The answers of one run. With `fresh`, only those of an earlier run with `fresh` count."""

    def __init__(self, *, fresh: bool = False) -> None:
        self.reused = 0
        self.failure: PlainlyError | None = None  # Why an answer is not stored.
        self._fresh = fresh
        self._lock = threading.Lock()
        self._asked: Counter[str] = Counter()
        self._files: list[Path] = []
        stored.expire(_folder(), _DAYS_KEPT)

    def place_for(self, question: object) -> Path:
        """Two attempts can have the same request, and the second one gets a place of its own."""
        key = stored.digest(question)
        with self._lock:
            self._asked[key] += 1
            self._files.append(_folder() / f"{key}-{self._asked[key]}.json")
            return self._files[-1]

    def read(self, place: Path, shape: type[_Entry[Paid]]) -> Paid | None:
        entry = stored.load_or_none(place, shape, _FORMAT_VERSION)
        if entry is None or (self._fresh and not entry.fresh):
            return None
        with self._lock:
            self.reused += 1
        return entry.value

    def write(self, place: Path, value: object) -> None:
        try:
            stored.save(place, _Entry(value, self._fresh), _FORMAT_VERSION)
        except PlainlyError as error:
            self.failure = error

    @property
    def has_answers(self) -> bool:
        return any(file.exists() for file in self._files)

    def close(self) -> None:
        """The run is finished, so the next one asks anew."""
        for file in self._files:
            with suppress(OSError):
                file.unlink()


@dataclass(frozen=True, eq=False)
class JournaledWriter:
    writer: Writer
    journal: Journal
    model: object  # Any value that tells this model from another.

    def write(self, request: Request) -> Answer:
        place = self.journal.place_for([self.model, request.system, request.prompt])
        if earlier := self.journal.read(place, _Entry[Answer]):
            return Answer(earlier.text, fault=earlier.fault)
        answer = self.writer.write(request)
        self.journal.write(place, answer)
        return answer


@dataclass(frozen=True, eq=False)
class JournaledReviewer:
    """It stores each verdict alone, because a run that goes on has more pairs in its requests."""

    reviewer: Judge
    journal: Journal
    model: object
    jobs: int

    def judge(self, pairs: Sequence[Pair]) -> Opinions:
        instructions = review_instructions(strict=True)
        places = {pair.id: self.journal.place_for([self.model, instructions, pair]) for pair in pairs}
        known = {key: one for key, place in places.items() if (one := self.journal.read(place, _Entry[Opinion]))}

        def review(batch: list[Pair]) -> Opinions:
            opinions = self.reviewer.judge(batch)
            for key, opinion in opinions.by_id.items():
                self.journal.write(places[key], opinion)
            return opinions

        waiting = list(batches(pair for pair in pairs if pair.id not in known))
        return joined([Opinions(known), *concurrently(review, waiting, self.jobs)])


def _folder() -> Path:
    return Path(state_folder(), "answers")
