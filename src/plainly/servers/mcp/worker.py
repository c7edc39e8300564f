"""Runs the calls one after another, beside the thread that speaks the protocol.

The parser and its caches are not safe for two threads, and a long call must not hold up a ping or a cancellation.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from plainly.linting.runner import Progress

Value = TypeVar("Value")
Report = Callable[[float, float], Coroutine[Any, Any, None]]
"""Tells the client how many steps are done, and of how many."""


class AbandonedError(Exception):
    """The caller no longer waits for the result."""


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self.is_busy = False

    async def run(self, work: Callable[[Progress], Value], report: Report) -> Value:
        """After a cancellation, work that waits never starts, and work that runs ends at its next step."""
        loop, abandoned = asyncio.get_running_loop(), threading.Event()
        done = total = 0

        def advance() -> None:
            nonlocal done
            if abandoned.is_set():
                raise AbandonedError
            done += 1
            asyncio.run_coroutine_threadsafe(report(done, total), loop)

        @contextmanager
        def progress(steps: int) -> Iterator[Callable[[], None]]:
            nonlocal total
            total += steps  # A call can have several rounds, and the protocol says that progress only grows.
            yield advance

        def busy_with_work() -> Value:
            self.is_busy = True
            try:
                return work(progress)
            finally:
                self.is_busy = False

        try:
            return await loop.run_in_executor(self._thread, busy_with_work)
        finally:
            abandoned.set()
