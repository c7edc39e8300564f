"""Runs the loop: a writer and the referee in turn."""

from collections.abc import Callable
from dataclasses import dataclass

from plainly.concurrency import DEFAULT_JOBS, concurrently
from plainly.log import log
from plainly.rewrite_loop.attempt import machine
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.referee.steps import stop
from plainly.writer_protocol import Answer, Request, Usage, Writer, WriterError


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


def _builtin_attempt(state: State) -> State:
    """The fixes are the same each time, so they get one attempt."""
    checked = machine.check_fixes(state)
    return stop(machine.commit(checked) if checked else state)


def _model_attempt(state: State, writer: Writer, jobs: int) -> tuple[State, Usage, WriterError | None]:
    errors: list[WriterError] = []

    def ask(request: Request) -> Answer | None:
        try:
            return None if errors else writer.write(request)
        except WriterError as error:
            errors.append(error)
            return None

    attempt, usage = machine.Attempt(state), Usage()
    requests = machine.open_requests(attempt)
    for request, answer in zip(requests, concurrently(ask, requests, jobs), strict=True):
        if answer is not None:
            attempt, usage = machine.with_answer(attempt, request, answer), usage + answer.usage
    if attempt.answered:
        state = machine.commit(machine.check(attempt))
    return (stop(state), usage, errors[0]) if errors else (state, usage, None)
