"""Shares work among requests to a model."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def in_batches(items: Iterable[Item], size_of: Callable[[Item], int], *, most: int, room: int) -> Iterator[list[Item]]:
    """In their order. An item that is larger than the room gets a batch of its own."""
    batch: list[Item] = []
    used = 0
    for item in items:
        size = size_of(item)
        if batch and (len(batch) == most or used + size > room):
            yield batch
            batch, used = [], 0
        batch.append(item)
        used += size
    if batch:
        yield batch
