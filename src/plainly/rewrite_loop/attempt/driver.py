"""Runs the loop: a writer and the referee in turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from plainly.log import log
from plainly.rewrite_loop.attempt.excerpts import whole_passages
from plainly.rewrite_loop.attempt.requests import build_requests, read_answer
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.referee.steps import record, record_fixes, stop
from plainly.writer_protocol import Answer, Request, Usage, Writer, WriterError

DEFAULT_JOBS = 4
Item = TypeVar("Item")
Result = TypeVar("Result")
_NO_CANDIDATE = "The answer had no rewrite tag for this passage."


@dataclass(frozen=True)
class Outcome:
    state: State
    usage: Usage
    error: WriterError | None = None  # The state still has each passage that the referee accepted.


def run_loop(
    state: State, writer: Writer | None, *, jobs: int = DEFAULT_JOBS, on_attempt: Callable[[State], None] | None = None
) -> Outcome:
    """Run until the text is clean or the attempts are used. With no writer, the unsafe fixes are the rewrite."""
    usage, error = Usage(), None
    while state.phase == "reworking":
        if on_attempt:
            on_attempt(state)
        if writer is None:
            state = _builtin_attempt(state)
        else:
            state, used, error = _model_attempt(state, writer, jobs)
            usage += used
        log.info("attempt", path=state.path, attempt=state.attempt, open=len(state.open_passages))
    return Outcome(state, usage, error)


def concurrently(function: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> list[Result]:
    if min(jobs, len(items)) <= 1:
        return list(map(function, items))
    # Its threads are daemons, unlike those of concurrent.futures, so Ctrl-C does not wait for a slow server.
    with ThreadPool(min(jobs, len(items))) as pool:
        return pool.map(function, items, chunksize=1)


def _builtin_attempt(state: State) -> State:
    """The fixes are the same each time, so they get one attempt."""
    return stop(record_fixes(state))


def _model_attempt(state: State, writer: Writer, jobs: int) -> tuple[State, Usage, WriterError | None]:
    errors: list[WriterError] = []

    def ask(request: Request) -> Answer | None:
        try:
            return None if errors else writer.write(request)
        except WriterError as error:
            errors.append(error)
            return None

    requests = build_requests(state)
    candidates: dict[str, str] = {}
    faults: dict[str, str] = {}
    usage = Usage()
    for request, answer in zip(requests, concurrently(ask, requests, jobs), strict=True):
        if answer is not None:
            usage += answer.usage
            found = {} if answer.fault else read_answer(request, answer.text)
            candidates |= found
            faults |= {key: answer.fault or _NO_CANDIDATE for key in request.passages if key not in found}
    if candidates or faults:
        state = record(state, whole_passages(state, candidates), faults=faults)
    return (stop(state), usage, errors[0]) if errors else (state, usage, None)
