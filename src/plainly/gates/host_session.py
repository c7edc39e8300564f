"""What the gates remember of one session of a host. Each hook is a new process, so it lives in a private file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from filelock import FileLock

from plainly import stored
from plainly.errors import PlainlyError
from plainly.files import make_private_folder
from plainly.gates.events import Caller, Delivery
from plainly.gates.session_files import session_file, sessions_folder
from plainly.gates.verdict import Score
from plainly.settings.gates import Mode

_FORMAT = 1
_EXPIRY_DAYS = 30
_LOCK_SECONDS = 20
_MOST_DELIVERIES = 32  # More than the tool calls that a host runs at once.

Item = TypeVar("Item")


class HostSession(msgspec.Struct):
    mode: Mode | None = None
    denials: dict[str, int] = msgspec.field(default_factory=dict)  # In a row, by file or by kind of message.
    denied_words: dict[str, list[int]] = msgspec.field(default_factory=dict)  # Checksums, to know a message again.
    challenged: list[str] = msgspec.field(default_factory=list)  # Digests of what got a denial or a repair.
    # Fingerprints of the findings that a call cut, or that the model stood by.
    old: list[str] = msgspec.field(default_factory=list, name="removed")
    judged: list[str] = msgspec.field(default_factory=list)  # Fingerprints of the errors that a gate let into a file.
    own_notes: list[str] = msgspec.field(default_factory=list)  # The working files that the model wrote unchecked.
    dictated: list[int] = msgspec.field(default_factory=list)  # Checksums of the runs of words in the user's prompts.
    # For each file, the words that the model sent and those that a repair put in their place.
    repairs: dict[str, list[tuple[str, str]]] = msgspec.field(default_factory=dict)
    file_feedback: str = ""  # On comments that no gate saw. The model gets it with the next prompt.
    file_retries: int = 0  # The stops that this turn refused for its files.
    had_card: bool = False  # The model can still read it, also after a resume.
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


def with_latest(old: list[Item], new: list[Item], most: int) -> list[Item]:
    """A list of a session with more items. Each is there once, and the oldest go first."""
    return list(dict.fromkeys(reversed([*old, *new])))[:most][::-1]


def read_session(caller: Caller) -> HostSession:
    try:
        return stored.load(session_file(caller, ".json"), HostSession, _FORMAT) or HostSession()
    except PlainlyError as error:
        if error.__cause__ is None:  # A newer plainly wrote the file.
            raise
        return HostSession()  # A damaged file holds nothing that is worth a stop.


@contextmanager
def open_session(caller: Caller) -> Iterator[HostSession]:
    """Change a session. A host can run the hooks of parallel tool calls at once, so they take turns."""
    path = session_file(caller, ".json")
    make_private_folder(path.parent)
    with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS, mode=0o600):
        session = read_session(caller)
        before = msgspec.json.encode(session)
        yield session
        if msgspec.json.encode(session) != before:
            stored.save(path, session, _FORMAT)


def drop_expired_sessions() -> None:
    stored.expire(sessions_folder(), _EXPIRY_DAYS)
