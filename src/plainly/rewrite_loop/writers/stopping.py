"""Ends the requests that are under way. Ctrl-C reaches only the main thread, and not the threads that wait for them."""

import atexit
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOPPED = "The writer was stopped."

_lock = threading.Lock()
_stops: set[Callable[[], None]] = set()


@contextmanager
def stoppable(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` at `stop_all`, and again when the block ends for any reason."""
    try:
        with _lock:
            _stops.add(stop)
        yield
    finally:
        with _lock:
            _stops.discard(stop)
        stop()


@atexit.register  # A child has its own process group, so no signal of the terminal reaches it.
def stop_all() -> None:
    """End each child process and each request of each writer. The callers that wait for them get a `WriterError`."""
    with _lock:
        stops = list(_stops)
    for stop in stops:
        stop()
