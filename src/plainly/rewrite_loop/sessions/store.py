"""Named sessions: the state of the referee between the commands of a driving agent."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from plainly import stored
from plainly.errors import PlainlyError
from plainly.files import make_private_folder
from plainly.places import state_folder
from plainly.rewrite_loop.referee.state import Phase, State
from plainly.rewrite_loop.sessions.step_error import StepError

FORMAT_VERSION = 1
DAYS_KEPT = 14
_LOCK_SECONDS = 120
_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}")


class Draft(msgspec.Struct, frozen=True):
    file: str | None  # The absolute path of the source. None for standard input.
    state: State


class Session(msgspec.Struct, frozen=True):
    """Each file counts its own attempts. No two passages of a session have the same id."""

    name: str
    file: str | None
    state: State
    others: tuple[Draft, ...] = ()  # The files after the first one.

    @classmethod
    def of(cls, name: str, drafts: Sequence[Draft]) -> Self:
        return cls(name, drafts[0].file, drafts[0].state, tuple(drafts[1:]))

    def with_states(self, states: Sequence[State]) -> Self:
        return self.of(self.name, [Draft(one.file, state) for one, state in zip(self.drafts, states, strict=True)])

    @property
    def drafts(self) -> list[Draft]:
        return [Draft(self.file, self.state), *self.others]

    @property
    def states(self) -> list[State]:
        return [draft.state for draft in self.drafts]

    @property
    def phase(self) -> Phase:
        if any(state.phase == "reworking" for state in self.states):
            return "reworking"
        return "clean" if self.clean else "exhausted"

    @property
    def clean(self) -> bool:
        return not self.blocking_count

    @property
    def blocking_count(self) -> int:
        return sum(len(state.blocking(state.findings)) for state in self.states)

    @property
    def attempt(self) -> int:
        return self._leading.attempt

    @property
    def max_attempts(self) -> int:
        return self._leading.settings.rewrite.max_attempts

    @property
    def _leading(self) -> State:
        """The first file that is open, or else the one that took the most attempts."""
        most_tried = max(self.states, key=lambda state: state.attempt)
        return next((state for state in self.states if state.phase == "reworking"), most_tried)


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Hold this from the read of a session to its write, so that two attempts at once both count."""
    make_private_folder(_folder())
    try:
        with FileLock(_path(name).with_suffix(".lock"), timeout=_LOCK_SECONDS, mode=0o600):
            yield
    except Timeout as error:
        raise PlainlyError(f'Another process holds the session "{name}". Try again.') from error


def find(name: str) -> Session | None:
    stored.expire(_folder(), DAYS_KEPT)
    return stored.load(_path(name), Session, FORMAT_VERSION)


def load(name: str) -> Session:
    if session := find(name):
        return session
    raise _missing(name)


def save(session: Session) -> None:
    stored.save(_path(session.name), session, FORMAT_VERSION)


def drop(name: str) -> None:
    try:
        _path(name).unlink()
    except FileNotFoundError:
        raise _missing(name) from None


def names() -> list[str]:
    stored.expire(_folder(), DAYS_KEPT)
    return sorted(path.stem for path in _folder().glob("*.json"))


def _folder() -> Path:
    return Path(state_folder(), "sessions")


def _path(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise PlainlyError(
            f'"{name}" is not a valid session name. Use up to 100 letters, digits, dots, hyphens and underscores, '
            "and start with a letter or a digit."
        )
    return _folder() / f"{name}.json"


def _missing(name: str) -> PlainlyError:
    advice = f"Open one with `plainly start`. A session expires after {DAYS_KEPT} days."
    return StepError(f'There is no session "{name}".', "start", advice)
