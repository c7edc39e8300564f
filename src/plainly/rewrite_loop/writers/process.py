"""Runs a program with a bound on its time and its output, and leaves no process behind."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

from plainly.rewrite_loop.writers.answers import MOST_ANSWER_BYTES, quote, timed_out
from plainly.rewrite_loop.writers.stopping import STOPPED, stoppable
from plainly.writer_protocol import WriterError

# A writer can be a coding agent that has the gates of plainly. They must not judge the answer a second time.
GATES_OFF = {"PLAINLY_MODE": "off"}

_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Finished:
    code: int
    out: bytes
    err: str
    too_large: bool

    def failure(self, name: str, secrets: list[str]) -> WriterError:
        end = f"was ended by signal {-self.code}" if self.code < 0 else f"gave no answer (exit code {self.code})"
        return WriterError(f"{name} {end}: {quote(self.err.strip() or self.out.decode(errors='replace'), secrets)}")


def find_program(name: str, environ: Mapping[str, str]) -> str | None:
    found = shutil.which(os.path.expanduser(name), path=environ.get("PATH", os.defpath))
    return os.path.abspath(found) if found else None


def run_program(
    command: Sequence[str], stdin: str, environ: Mapping[str, str], seconds: float, folder: str | None = None
) -> Finished:
    name = f"`{os.path.basename(command[0])}`"
    # With files in place of pipes, no child can block on a full pipe, and no grandchild can hold one open.
    with TemporaryFile() as source, TemporaryFile() as out, TemporaryFile() as err:
        source.write(stdin.encode())
        source.seek(0)

        def popen() -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                command, stdin=source, stdout=out, stderr=err, cwd=folder, env=environ, start_new_session=True
            )

        child = _Child()
        with stoppable(child.stop):
            try:
                process = child.start(popen)
            except OSError as error:
                raise WriterError(f"{name} did not start: {error.strerror}.") from error
            deadline = time.monotonic() + seconds
            while process.poll() is None and not _too_large([out, err]):
                if time.monotonic() > deadline:
                    raise timed_out(name, seconds)
                child.stopped.wait(_POLL_SECONDS)
            if child.stopped.is_set():
                raise WriterError(STOPPED)
        return Finished(process.returncode, _read(out), _read(err).decode(errors="replace"), _too_large([out, err]))


class _Child:
    """A program that a stop can end at any moment: before, during or after its start."""

    def __init__(self) -> None:
        self.stopped = threading.Event()
        self._process: Future[subprocess.Popen[bytes]] = Future()

    def start(self, popen: Callable[[], subprocess.Popen[bytes]]) -> subprocess.Popen[bytes]:
        def work() -> None:
            if self._process.set_running_or_notify_cancel():
                try:
                    self._process.set_result(popen())
                except Exception as error:
                    self._process.set_exception(error)

        # In the main thread, Ctrl-C can break into `Popen` when the program already runs. Then its id is lost.
        threading.Thread(target=work, daemon=True).start()
        try:
            return self._process.result()
        except CancelledError:
            raise WriterError(STOPPED) from None

    def stop(self) -> None:
        self.stopped.set()
        if self._process.cancel() or self._process.exception():
            return
        process = self._process.result()
        _kill_group(process)
        process.wait()


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):  # The group is gone. macOS says so with the second error.
            os.killpg(process.pid, signal.SIGKILL)


def _too_large(outputs: list[IO[bytes]]) -> bool:
    return any(os.fstat(output.fileno()).st_size > MOST_ANSWER_BYTES for output in outputs)


def _read(output: IO[bytes]) -> bytes:
    output.seek(0)
    return output.read(MOST_ANSWER_BYTES)
