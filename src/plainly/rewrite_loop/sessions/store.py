"""Named sessions: the state of the referee between the commands of a driving agent."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from plainly import stored
from plainly.errors import PlainlyError
from plainly.files import make_private_folder
from plainly.places import state_folder
from plainly.rewrite_loop.referee.state import State

FORMAT_VERSION = 1
DAYS_KEPT = 14
_LOCK_SECONDS = 120
_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}")


class Session(msgspec.Struct, frozen=True):
    name: str
    file: str | None  # The absolute path of the source. None for standard input.
    state: State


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
    return PlainlyError(
        f'There is no session "{name}". Open one with `plainly start`. A session expires after {DAYS_KEPT} days.'
    )
