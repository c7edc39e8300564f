"""Starts the resident process."""

import fcntl
import os
import socket
import subprocess
import sys
from pathlib import Path

from plainly.files import make_private_folder
from plainly.servers.resident import wire

_BACKLOG = 128
# The process outlives the host, so it gets none of the host's credentials.
_KEPT_VARIABLES = ("HOME", "PATH", "LANG", "LC_", "XDG_", "PYTHON", "LD_LIBRARY_PATH")


def start_resident(path: str) -> None:
    """The socket listens before the process exists, so a request waits in its queue and nobody has to poll."""
    address = Path(path)
    make_private_folder(address.parent)
    with open(address.with_suffix(".lock"), "wb", opener=_privately) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            wire.connect(path).close()
            return  # A parallel hook was first.
        except (FileNotFoundError, ConnectionRefusedError):
            draft = address.with_suffix(".new")
        draft.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(draft))
            listener.listen(_BACKLOG)
            draft.replace(address)
            _spawn(listener, address)


def _spawn(listener: socket.socket, address: Path) -> None:
    environ = {name: value for name, value in os.environ.items() if name.startswith(_KEPT_VARIABLES)}
    if model := os.environ.get("PLAINLY_MODEL"):
        environ["PLAINLY_MODEL"] = os.path.abspath(os.path.expanduser(model))
    arguments = [str(listener.fileno()), str(address), str(address.stat().st_ino), wire.code_stamp()]
    with open(address.with_suffix(".log"), "wb", opener=_privately) as log:
        # A child that keeps a stream of the hook open makes the host wait for it.
        subprocess.Popen(
            [sys.executable, "-P", "-m", "plainly.servers.resident.server", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[listener.fileno()],
            cwd=os.sep,
            env=environ | {"OPENBLAS_NUM_THREADS": "1"},  # Its idle threads cost time and memory.
            start_new_session=True,
        )


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW, 0o600)
