"""The state of the project at the start of a turn, against which the end of the turn finds the new text."""

import os
import time
from contextlib import suppress

import msgspec

from plainly import stored
from plainly.config import Config
from plainly.digests import short_digest
from plainly.errors import PlainlyError
from plainly.fence import project_top
from plainly.files import read_bytes, read_text
from plainly.gates.events import Caller
from plainly.gates.reach import close_reach, open_reach
from plainly.gates.session_files import session_file
from plainly.project.file_formats import format_of_file
from plainly.project.guarded_git import GuardedRepository
from plainly.project.history import changed_files

_SUFFIX = ".turn"
_FORMAT = 1
_MOST_CHARACTERS = 2_000_000
_RECENT_REFS = (
    "--sort=-committerdate",
    "--count=8",
    "--format=%(objectname)",
    "refs/heads",
    "refs/remotes",
    "refs/stash",
)


class TurnStart(msgspec.Struct):
    time: float
    settings: str  # A digest of the settings files.
    top: str = ""  # Of the repository of the project.
    commits: list[str] = msgspec.field(default_factory=list)  # HEAD, and the recent branches that text can come from.
    # The files that differed from HEAD, by absolute path. None stands for a text that was not kept.
    texts: dict[str, str | None] = msgspec.field(default_factory=dict)


def settings_digest(config: Config) -> str:
    return short_digest([read_bytes(file) for file in config.files])


def open_turn(caller: Caller, config: Config) -> None:
    close_turn(caller)
    start, gates = TurnStart(time.time(), settings_digest(config)), config.settings.gates
    with suppress(PlainlyError):  # Without a git that answers in time, the turn gets no check at its end.
        if (gates.write != "off" or gates.write_paths) and (top := project_top(config.root)):
            _record(GuardedRepository(top), start)
        stored.save(session_file(caller, _SUFFIX), start, _FORMAT)
        open_reach(caller)


def read_turn(caller: Caller) -> TurnStart | None:
    return stored.load_or_none(session_file(caller, _SUFFIX), TurnStart, _FORMAT)


def close_turn(caller: Caller) -> None:
    session_file(caller, _SUFFIX).unlink(missing_ok=True)
    close_reach(caller)


def _record(repository: GuardedRepository, start: TurnStart) -> None:
    repository.turn_off_filters()
    commits = [repository.commit("HEAD"), *repository.ask("for-each-ref", *_RECENT_REFS).split()]
    start.top, start.commits = str(repository.top), list(dict.fromkeys(filter(None, commits)))
    room = _MOST_CHARACTERS
    for path in filter(format_of_file, changed_files(repository, None, staged=False)):
        start.texts[str(path)] = None
        with suppress(PlainlyError, OSError):
            if os.path.isfile(path) and not os.path.islink(path) and path.stat().st_size <= room:
                start.texts[str(path)] = text = read_text(path)
                room -= len(text)
