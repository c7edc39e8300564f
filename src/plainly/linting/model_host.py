"""Holds the language model in processes of its own, so that the documents can be read while it loads.

The host loads the model once, and then forks a server for each worker. A worker waits while its server parses,
so the pair takes one core.
"""

import multiprocessing
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Self

from plainly.linting.children import DIED, become_child, end_with_parent
from plainly.oracle.language.pipeline import (
    ModelError,
    import_libraries,
    load_pipeline,
    model_folder,
    use_model_through,
)
from plainly.tuning import keep_freed_memory

_FORK = multiprocessing.get_context("fork")


class ModelHost:
    def __init__(self, count: int) -> None:
        self.count = count
        ours, theirs = zip(*(_FORK.Pipe() for _ in range(count + 1)), strict=True)
        self._control, *self._lines = self._ends = ours
        self._process = _FORK.Process(target=_host, args=(theirs, ours))
        self._process.start()
        _close(theirs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self.end(at_once=bool(error))

    def end(self, *, at_once: bool) -> None:
        if at_once or not self.is_ready:
            self._process.kill()
        _close(self._ends)
        self._process.join()

    @property
    def is_ready(self) -> bool:
        return bool(self._control.poll())

    def start_loading(self) -> None:
        """Without this, the first request starts the load."""
        model_folder()  # A download belongs in the main process, which can clean up after Ctrl-C.
        with suppress(OSError):  # The first request reports a dead host.
            self._control.send(None)

    def connect(self, number: int) -> None:
        """For a worker, which from now on uses the server with this number."""
        line = self._lines[number]

        def call(function: Callable[[Any], Any], argument: object) -> Any:
            try:
                line.send((function, argument))
                answer = line.recv()
            except (EOFError, OSError) as error:
                raise ModelError(DIED) from error
            if isinstance(answer, Exception):
                raise answer
            return answer

        use_model_through(call)


def _host(ends: Sequence[Connection], ends_of_parent: Sequence[Connection]) -> None:
    become_child()
    _close(ends_of_parent)  # A line ends only when each process has closed it.
    keep_freed_memory()
    with suppress(Exception):  # The load meets the same fault, and reports it.
        import_libraries()
    control, *lines = ends
    if control in wait(ends) and not _is_open(control):
        return
    failure = None
    try:
        load_pipeline()
    except Exception as error:
        failure = error
    with suppress(OSError):
        control.send(None)
    # A server starts at the first request on its line.
    while control not in (ready := wait([control, *lines])) or _is_open(control):
        for line in [line for line in lines if line in ready]:
            _FORK.Process(target=_serve, args=(line, ends, failure)).start()
            lines.remove(line)
            line.close()


def _is_open(control: Connection) -> bool:
    """The parent sends only its wish for the load. At the end of the run, it closes this line before the others."""
    try:
        control.recv()
    except (EOFError, OSError):
        return False
    return True


def _serve(line: Connection, ends: Sequence[Connection], failure: Exception | None) -> None:
    _close([end for end in ends if end is not line])
    end_with_parent()
    with suppress(EOFError, OSError):
        while True:
            function, argument = line.recv()
            try:
                answer = failure or function(argument)
            except Exception as error:
                answer = error
            line.send(answer)


def _close(ends: Sequence[Connection]) -> None:
    for end in ends:
        end.close()
