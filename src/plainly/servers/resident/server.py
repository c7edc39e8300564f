"""The resident process. It keeps no settings and no session in memory, so it can end at any time."""

import os
import resource
import socket
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from plainly.adapters.hook import answer_hook, warm_up
from plainly.servers.resident import wire
from plainly.tuning import hide_unused_packages

_IDLE_SECONDS = 15 * 60
_MOST_BYTES = 500_000_000  # Python keeps the memory of one huge file, and a new process gives it back.
_WATCH_SECONDS = 1.0
_FAREWELL_SECONDS = 20
_READ_SECONDS = 10


@dataclass
class Server:
    listener: socket.socket
    path: str
    inode: int  # Of the socket file. With another inode, the path belongs to a newer process.
    stamp: str
    idle_seconds: float = _IDLE_SECONDS
    _last_request: float = field(default_factory=time.monotonic)
    _workers: list[threading.Thread] = field(default_factory=list)

    def serve(self) -> None:
        """Return when the process has no more use: it is idle, too large, stale, or its socket is gone."""
        self.listener.settimeout(min(_WATCH_SECONDS, self.idle_seconds))
        while self._owns_path() and not self._is_spent():
            with suppress(TimeoutError):
                connection, _ = self.listener.accept()
                self._last_request = time.monotonic()
                # A thread for each request lets `ls` pass while the language model loads.
                worker = threading.Thread(target=self._answer, args=[connection], daemon=True)
                self._workers = [*filter(threading.Thread.is_alive, self._workers), worker]
                worker.start()
        self._withdraw()
        self.listener.close()
        deadline = time.monotonic() + _FAREWELL_SECONDS
        for worker in self._workers:
            worker.join(max(deadline - time.monotonic(), 0))

    def _answer(self, connection: socket.socket) -> None:
        with connection, suppress(OSError):  # The client went away.
            connection.settimeout(_READ_SECONDS)
            match wire.receive(connection):
                case (wire.HOOK, self.stamp, list(arguments), bytes(payload), str(cwd), dict(environ)):
                    try:
                        answer = answer_hook(arguments, payload, cwd, environ)
                    except Exception:  # The client then meets the same failure, and it has a stream to report it on.
                        answer = None
                    wire.send(connection, answer)
                case (wire.STOP,):
                    self._withdraw()
                    os._exit(0)
                case _:  # From newer code. The client asks again when the connection ends.
                    self._withdraw()
        if self._owns_path():
            warm_up()  # Only now, so that it does not slow the first answer.

    def _is_spent(self) -> bool:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return peak > _MOST_BYTES or time.monotonic() - self._last_request > self.idle_seconds

    def _owns_path(self) -> bool:
        try:
            return os.stat(self.path).st_ino == self.inode
        except OSError:
            return False

    def _withdraw(self) -> None:
        if self._owns_path():
            with suppress(FileNotFoundError):
                os.unlink(self.path)


def main() -> None:
    descriptor, path, inode, stamp = sys.argv[1:]
    hide_unused_packages()
    Server(socket.socket(fileno=int(descriptor)), path, int(inode), stamp).serve()
    os._exit(0)  # A stuck thread must not keep the process alive.


if __name__ == "__main__":
    main()
