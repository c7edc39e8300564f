"""Spreads tasks over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager

from plainly.errors import PlainlyError
from plainly.linting.task import Result, Task, perform
from plainly.tuning import own_process

_SAMPLE_CHARACTERS = 4000
Finished = Iterator[tuple[int, Result | PlainlyError]]


@contextmanager
def in_workers(tasks: Sequence[Task], count: int, *, forks: bool) -> Iterator[Finished]:
    """Give the index and the outcome of each task as it ends. No worker outlives the block."""
    longest_first = sorted(range(len(tasks)), key=lambda index: -len(tasks[index].text))
    if forks:
        # A sample loads the parsers that this run needs. Then the workers share them, and do not load their own.
        longest = tasks[longest_first[0]]
        perform(longest._replace(text=longest.text[:_SAMPLE_CHARACTERS]))
    context = multiprocessing.get_context("fork" if forks else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, initializer=_prepare) as pool:
        try:
            indexes = {pool.submit(perform, tasks[index]): index for index in longest_first}
            yield ((indexes[future], future.result()) for future in as_completed(indexes))
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenExecutor):
                raise PlainlyError("A worker process died, perhaps for lack of memory. Try `--jobs 1`.") from error
            raise


def _prepare() -> None:
    own_process()
    # A signal can reach the whole process group. The parent answers it, and then ends the workers.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN if name == "SIGINT" else signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
