"""What the gates remember of one session of a host. Each hook is a new process, so it lives in a private file."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock

from plainly.errors import PlainlyError
from plainly.files import make_private_folder, write_text
from plainly.gates.events import Caller
from plainly.gates.verdict import Score
from plainly.places import state_folder
from plainly.settings.gates import Mode

NO_HOLD = msgspec.Raw(b"null")

_FORMAT = 1
_EXPIRY_SECONDS = 30 * 24 * 3600
_LOCK_SECONDS = 20


class _Versioned(msgspec.Struct):
    version: int = _FORMAT


class HostSession(_Versioned):
    mode: Mode | None = None
    denials: dict[str, int] = msgspec.field(default_factory=dict)  # In a row, by file, commit or pull request.
    removed: list[str] = msgspec.field(default_factory=list)  # Fingerprints of the findings that this turn cut.
    has_card: bool = False
    has_rules: bool = False
    feedback: str = ""  # On the last reply. The model gets it once.
    wants_retry: bool = False
    stops_refused: int = 0
    was_held: bool = False  # The hold judged the last reply.
    hold: msgspec.Raw = NO_HOLD  # Only the hold reads it, so other events do not load the referee.
    score: Score | None = None


def read_session(caller: Caller) -> HostSession:
    path = _file_of(caller)
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > _FORMAT:
            raise PlainlyError(f"{path}: a newer plainly wrote this file. Upgrade plainly, or start a new session.")
        return msgspec.json.decode(data, type=HostSession)
    except (FileNotFoundError, msgspec.DecodeError):
        return HostSession()


@contextmanager
def open_session(caller: Caller) -> Iterator[HostSession]:
    """Change a session. A host can run the hooks of parallel tool calls at once, so they take turns."""
    path = _file_of(caller)
    make_private_folder(path.parent)
    with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS, mode=0o600):
        session = read_session(caller)
        before = msgspec.json.encode(session)
        yield session
        if (after := msgspec.json.encode(session)) != before:
            write_text(path, after.decode(), private=True)


def drop_expired_sessions() -> None:
    oldest = time.time() - _EXPIRY_SECONDS
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):  # Another session can sweep at the same time.
            if path.stat().st_mtime < oldest:
                path.unlink()


def _folder() -> Path:
    return Path(state_folder(), "host-sessions")


def _file_of(caller: Caller) -> Path:
    # The id comes from outside, so it never becomes a part of a path.
    return _folder() / f"{caller.host}-{hashlib.sha256(caller.session.encode()).hexdigest()[:32]}.json"
