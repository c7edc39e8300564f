"""Notes the repositories that the commands and other tools of a turn can change. It loads on each tool call.

A person can edit the project while the agent works. So the end of a turn looks only where the agent had a way to write.
"""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from plainly.fence import project_top
from plainly.gates.events import Caller, OtherTool, Shell
from plainly.gates.session_files import session_file
from plainly.gates.shell import only_reads

_SUFFIX = ".reach"
_PATH = re.compile(r"(?<![^\s\"'=(])[\w.~@+-]*+/[\w./@+-]*|(?<=\bcd )[\w.@+-]+")
_MOST_PATHS = 20


def open_reach(caller: Caller) -> None:
    os.close(os.open(session_file(caller, _SUFFIX), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))


def note_reach(event: Shell | OtherTool, caller: Caller) -> None:
    text = event.command if isinstance(event, Shell) else event.arguments
    if isinstance(event, Shell) and only_reads(text):
        return
    # The call can make the repository that it then works in, so only the end of the turn looks these up.
    names = {".", *(found[0] for found in islice(_PATH.finditer(text), _MOST_PATHS))}
    paths = "".join(f"{os.path.join(event.cwd, os.path.expanduser(name))}\0" for name in names)
    with suppress(OSError):  # No turn is open, as in mode `off`.
        descriptor = os.open(session_file(caller, _SUFFIX), os.O_WRONLY | os.O_APPEND)
        with open(descriptor, "wb") as stream:
            stream.write(os.fsencode(paths))


def read_reach(caller: Caller) -> list[Path]:
    """The top of each repository."""
    with suppress(FileNotFoundError):
        paths = dict.fromkeys(os.fsdecode(session_file(caller, _SUFFIX).read_bytes()).split("\0")[:-1])
        return list(dict.fromkeys(filter(None, (project_top(Path(os.path.realpath(path))) for path in paths))))
    return []


def close_reach(caller: Caller) -> None:
    session_file(caller, _SUFFIX).unlink(missing_ok=True)
