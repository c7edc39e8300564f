"""Starts the host of the model while the program still imports its commands, if no text can come from the cache."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from plainly.places import cache_folder

TYPE_CHECKING = False  # Each import here delays the start.
if TYPE_CHECKING:
    from plainly.linting.model_host import ModelHost

FORKS = sys.platform == "linux"  # Elsewhere a fork is not safe, so each worker loads the model itself.

_waiting: "list[ModelHost]" = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def findings_folder() -> str:
    return os.path.join(cache_folder(), "findings")


@contextmanager
def early_host(arguments: list[str]) -> Iterator[None]:
    """It guesses from the raw arguments. A wrong guess costs only a moment of an idle core, and loads no spaCy."""
    if arguments[:1] == ["lint"] and FORKS and cores() > 1 and _may_be_large(arguments[1:]):
        from plainly.linting.model_host import ModelHost

        with suppress(OSError):  # A run that needs the processes reports it.
            _waiting.append(ModelHost(cores()))
    try:
        yield
    finally:
        end_early_host()


def take_early_host() -> "ModelHost | None":
    """The caller must end it."""
    return _waiting.pop() if _waiting else None


def end_early_host() -> None:
    if unused := take_early_host():
        unused.end(at_once=True)


def _may_be_large(arguments: list[str]) -> bool:
    is_uncached = "--no-cache" in arguments or not os.path.isdir(findings_folder())
    return is_uncached and not any(
        one == "-" or one.startswith(("-j", "--jobs")) or os.path.isfile(one) for one in arguments
    )
