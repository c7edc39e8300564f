"""What the gates remember of one session of a host. Each hook is a new process, so it lives in a private file."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock

from plainly import stored
from plainly.errors import PlainlyError
from plainly.files import make_private_folder
from plainly.gates.events import Caller, Delivery
from plainly.gates.verdict import Score
from plainly.places import state_folder
from plainly.settings.gates import Mode

_FORMAT = 1
_EXPIRY_DAYS = 30
_LOCK_SECONDS = 20
_MOST_DELIVERIES = 32  # More than the tool calls that a host runs at once.


class HostSession(msgspec.Struct):
    mode: Mode | None = None
    denials: dict[str, int] = msgspec.field(default_factory=dict)  # In a row, by file, commit or pull request.
    removed: list[str] = msgspec.field(default_factory=list)  # Fingerprints of the findings that this turn cut.
    has_card: bool = False
    has_rules: bool = False
    feedback: str = ""  # On the last reply. The model gets it once.
    wants_retry: bool = False
    stops_refused: int = 0
    was_held: bool = False  # The hold judged the last reply.
    hold: object = None  # Only the hold knows its shape, so other events do not load the referee.
    score: Score | None = None
    deliveries: dict[str, str] = msgspec.field(default_factory=dict)  # The install that sent each recent event.

    def is_second(self, delivery: Delivery) -> bool:
        """Note a delivery, and say whether another install already sent its event."""
        if self.deliveries.pop(delivery.event_id, delivery.install) != delivery.install:
            return True
        self.deliveries = dict([*self.deliveries.items(), (delivery.event_id, delivery.install)][-_MOST_DELIVERIES:])
        return False


def read_session(caller: Caller) -> HostSession:
    try:
        return stored.load(_file_of(caller), HostSession, _FORMAT) or HostSession()
    except PlainlyError as error:
        if error.__cause__ is None:  # A newer plainly wrote the file.
            raise
        return HostSession()  # A damaged file holds nothing that is worth a stop.


@contextmanager
def open_session(caller: Caller) -> Iterator[HostSession]:
    """Change a session. A host can run the hooks of parallel tool calls at once, so they take turns."""
    path = _file_of(caller)
    make_private_folder(path.parent)
    with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS, mode=0o600):
        session = read_session(caller)
        before = msgspec.json.encode(session)
        yield session
        if msgspec.json.encode(session) != before:
            stored.save(path, session, _FORMAT)


def drop_expired_sessions() -> None:
    stored.expire(_folder(), _EXPIRY_DAYS)


def _folder() -> Path:
    return Path(state_folder(), "host-sessions")


def _file_of(caller: Caller) -> Path:
    # The id comes from outside, so it never becomes a part of a path.
    return _folder() / f"{caller.host}-{hashlib.sha256(caller.session.encode()).hexdigest()[:32]}.json"
