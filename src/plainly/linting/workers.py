"""Spreads tasks over processes."""

import gc
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from multiprocessing.queues import SimpleQueue
from typing import TYPE_CHECKING

from plainly.errors import PlainlyError
from plainly.linting.children import DIED, become_child, end_with_parent
from plainly.linting.head_start import read_ahead
from plainly.linting.task import Result, Task, perform

if TYPE_CHECKING:
    from plainly.linting.model_host import ModelHost
    from plainly.oracle.document import Document

Finished = Iterator[tuple[int, Result | PlainlyError]]

_inherited: "dict[int, Document]" = {}  # In a worker, what the parent read before the fork.


@contextmanager
def in_workers(tasks: Sequence[Task], count: int, *, forks: bool, host: "ModelHost | None") -> Iterator[Finished]:
    """Give the index and the outcome of each task as it ends. No worker outlives the block."""
    longest_first = sorted(range(len(tasks)), key=lambda index: -len(tasks[index].text))
    context = multiprocessing.get_context("fork" if forks else "spawn")
    seats: SimpleQueue[int] = context.SimpleQueue()
    for number in range(count):
        seats.put(number)
    documents = read_ahead([(index, tasks[index]) for index in reversed(longest_first)], host) if host else {}
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, _prepare, (host, seats, documents)) as pool:
        try:
            indexes = {pool.submit(_perform, index, tasks[index]): index for index in longest_first}
            yield ((indexes[future], future.result()) for future in as_completed(indexes))
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenExecutor):
                raise PlainlyError(DIED) from error
            raise


def _prepare(host: "ModelHost | None", seats: "SimpleQueue[int]", documents: "dict[int, Document]") -> None:
    become_child()
    gc.freeze()  # A collection would copy each inherited page that it visits.
    _inherited.update(documents)
    if host:
        host.connect(seats.get())
    end_with_parent()


def _perform(index: int, task: Task) -> Result | PlainlyError:
    return perform(task, _inherited.get(index))
