"""Overlaps the waits for several requests."""

from collections.abc import Callable, Sequence
from multiprocessing.pool import ThreadPool
from typing import TypeVar

DEFAULT_JOBS = 4
Item = TypeVar("Item")
Result = TypeVar("Result")


def concurrently(function: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> list[Result]:
    if min(jobs, len(items)) <= 1:
        return list(map(function, items))
    # Its threads are daemons, unlike those of concurrent.futures, so Ctrl-C does not wait for a slow server.
    with ThreadPool(min(jobs, len(items))) as pool:
        return pool.map(function, items, chunksize=1)
