"""Stores each answer when it arrives, so that a run that stopped goes on with no second payment."""

import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from plainly import stored
from plainly.errors import PlainlyError
from plainly.places import state_folder
from plainly.writer_protocol import Answer, Request, Writer

_FORMAT_VERSION = 1
_DAYS_KEPT = 7


class _Entry(msgspec.Struct, frozen=True):
    text: str
    fault: str | None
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

    def answer(self, request: Request, writer: Writer, model: object) -> Answer:
        """`model` is any value that tells this writer from another."""
        file = self._next_file(stored.digest([model, request.system, request.prompt]))
        if (entry := stored.load_or_none(file, _Entry, _FORMAT_VERSION)) and (entry.fresh or not self._fresh):
            with self._lock:
                self.reused += 1
            return Answer(entry.text, fault=entry.fault)
        answer = writer.write(request)
        try:
            stored.save(file, _Entry(answer.text, answer.fault, self._fresh), _FORMAT_VERSION)
        except PlainlyError as error:
            self.failure = error
        return answer

    @property
    def has_answers(self) -> bool:
        return any(file.exists() for file in self._files)

    def close(self) -> None:
        """The run is finished, so the next one asks anew."""
        for file in self._files:
            with suppress(OSError):
                file.unlink()

    def _next_file(self, key: str) -> Path:
        # Two attempts can have the same request, and the second one needs an answer of its own.
        with self._lock:
            self._asked[key] += 1
            self._files.append(_folder() / f"{key}-{self._asked[key]}.json")
            return self._files[-1]


@dataclass(frozen=True)
class JournaledWriter:
    writer: Writer
    journal: Journal
    model: object

    def write(self, request: Request) -> Answer:
        return self.journal.answer(request, self.writer, self.model)


def _folder() -> Path:
    return Path(state_folder(), "answers")
