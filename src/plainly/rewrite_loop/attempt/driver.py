"""Runs the loop: it gives the attempt machine the answers of a writer and the opinions of a judge."""

from collections.abc import Callable
from dataclasses import dataclass, field

from plainly.concurrency import DEFAULT_JOBS, concurrently
from plainly.errors import PlainlyError
from plainly.log import log
from plainly.meaning.judges.protocol import Judge
from plainly.rewrite_loop.attempt import machine
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.referee.steps import stop
from plainly.writer_protocol import Answer, Request, Usage, Writer, WriterError


@dataclass
class Outcome:
    state: State
    usage: Usage = field(default_factory=Usage)  # Of the writer and the judge together.
    review_usage: Usage = field(default_factory=Usage)
    error: WriterError | None = None  # The state still has each passage that the referee accepted.
    judge_error: PlainlyError | None = None  # The loop goes on without that judge.


def run_loop(
    state: State,
    writer: Writer | None,
    judge: Judge | None = None,
    *,
    jobs: int = DEFAULT_JOBS,
    on_attempt: Callable[[State], None] | None = None,
) -> Outcome:
    """Run until the text is clean or the attempts are used. With no writer, the unsafe fixes are the rewrite."""
    outcome = Outcome(state)
    if judge and (repairs := machine.check_unreviewed(state)).texts:  # The unsafe fixes that came before any writer.
        _review_and_commit(outcome, repairs, judge)
    while outcome.state.phase == "reworking":
        if on_attempt:
            on_attempt(outcome.state)
        if checked := _ask(outcome, writer, jobs) if writer is not None else machine.check_fixes(outcome.state):
            _review_and_commit(outcome, checked, judge)
        if writer is None or outcome.error:  # The fixes are the same each time, so they get one attempt.
            outcome.state = stop(outcome.state)
        log.info("attempt", path=state.path, attempt=outcome.state.attempt, open=len(outcome.state.open_passages))
    # Each review of a salvaged version accepts it, drops it or takes a change out of it, so this ends.
    while (
        judge
        and (salvaged := machine.check_unreviewed(outcome.state, only=_without_failed_review(outcome.state))).texts
    ):
        _review_and_commit(outcome, salvaged, judge)
    return outcome


def _without_failed_review(state: State) -> set[str]:
    return {passage.id for passage in state.passages if not passage.no_review}


def _ask(outcome: Outcome, writer: Writer, jobs: int) -> machine.CheckedAttempt | None:
    """None if the writer gave no answer at all."""

    def ask(request: Request) -> Answer | None:
        try:
            return None if outcome.error else writer.write(request)
        except WriterError as error:
            outcome.error = outcome.error or error
            return None

    attempt = machine.Attempt(outcome.state)
    requests = machine.open_requests(attempt)
    for request, answer in zip(requests, concurrently(ask, requests, jobs), strict=True):
        if answer is not None:
            attempt = machine.with_answer(attempt, request, answer)
            outcome.usage += answer.usage
    return machine.check(attempt) if attempt.answered else None


def _review_and_commit(outcome: Outcome, checked: machine.CheckedAttempt, judge: Judge | None) -> None:
    opinions = None
    if judge and (pairs := machine.pairs_to_review(checked)):
        opinions = judge.judge(pairs)
        outcome.usage += opinions.usage
        outcome.review_usage += opinions.usage
        outcome.judge_error = outcome.judge_error or opinions.error
    outcome.state = machine.commit(checked, opinions)
