"""Where the files of one session of a host are. This module loads on each tool call."""

import hashlib
from pathlib import Path

from plainly.gates.events import Caller
from plainly.places import state_folder


def sessions_folder() -> Path:
    return Path(state_folder(), "host-sessions")


def session_file(caller: Caller, suffix: str) -> Path:
    # The id comes from outside, so it never becomes a part of a path.
    return sessions_folder() / f"{caller.host}-{hashlib.sha256(caller.session.encode()).hexdigest()[:32]}{suffix}"
