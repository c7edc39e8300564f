"""The pure steps of one attempt: ask, check, review, commit. Each value between two steps can wait in a file.

The command, referee mode and the held reply differ only in who answers and in where the value waits.
"""

from collections.abc import Container, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.meaning.judges.protocol import Opinions, Pair
from plainly.normalizer.layout import take_out
from plainly.rewrite_loop.attempt.excerpts import whole_passages
from plainly.rewrite_loop.attempt.requests import build_requests, read_answer
from plainly.rewrite_loop.referee.pairs import awaiting_review, pairs_of
from plainly.rewrite_loop.referee.state import Refusal, State
from plainly.rewrite_loop.referee.steps import decide
from plainly.rewrite_loop.referee.trial import Checks, Trial, builtin_sources
from plainly.writer_protocol import Answer, Request

_NO_CANDIDATE = "The answer had no rewrite tag for this passage."
_QUOTED_CHARACTERS = 4000


class Attempt(msgspec.Struct, frozen=True):
    """The answers so far. A host session stores it, so its keys are a stored format."""

    state: State
    answered: int = 0  # How many requests have their answer.
    candidates: dict[str, str] = {}
    faults: dict[str, str] = {}  # Why a passage got no candidate.


class CheckedAttempt(msgspec.Struct, frozen=True):
    state: State
    texts: dict[str, str]  # The candidates, as the writer gave them.
    checks: Checks
    is_new: bool = True  # False for versions of earlier attempts, whose late review uses no attempt.


def open_requests(attempt: Attempt) -> list[Request]:
    return build_requests(attempt.state)[attempt.answered :]


def with_answer(attempt: Attempt, request: Request, answer: Answer) -> Attempt:
    found = {} if answer.fault else read_answer(request, answer.text)
    faults = {key: answer.fault or _NO_CANDIDATE for key in request.passages if key not in found}
    return Attempt(attempt.state, attempt.answered + 1, attempt.candidates | found, attempt.faults | faults)


def check(attempt: Attempt) -> CheckedAttempt:
    return _check(attempt.state, whole_passages(attempt.state, attempt.candidates), attempt.faults)


def _check(state: State, texts: Mapping[str, str], faults: Mapping[str, str]) -> CheckedAttempt:
    if state.phase != "reworking":
        raise PlainlyError(f"The rewrite is over (its phase is {state.phase}), so it takes no more attempts.")
    placed = {passage.id: texts[passage.id] for passage in state.open_passages if passage.id in texts}
    checks = Trial(state).check(placed)
    strays = {key: f'No open passage has the id "{key}".' for key in texts if key not in placed}
    unchecked = {key: [reason] for key, reason in {**faults, **strays}.items()}
    return CheckedAttempt(state, dict(texts), Checks(checks.passed, checks.refused | unchecked))


def check_fixes(state: State) -> CheckedAttempt | None:
    """The unsafe fixes as the answers of an attempt. None if there is no such fix."""
    if not (sources := builtin_sources(state)):
        return None
    texts = {one.id: take_out(sources[one.id], one.frame) for one in state.open_passages if one.id in sources}
    return CheckedAttempt(state, texts, Trial(state).check_fixes(sources))


def check_unreviewed(state: State, only: Container[str] | None = None) -> CheckedAttempt:
    """The versions that passed their checks earlier, and that no judge saw. A refusal opens the passage again."""
    waiting = {key: one for key, one in awaiting_review(state).items() if only is None or key in only}
    texts = {one.id: take_out(waiting[one.id].source, one.frame) for one in state.passages if one.id in waiting}
    return CheckedAttempt(state, texts, Checks(waiting), is_new=False)


def pairs_to_review(checked: CheckedAttempt) -> list[Pair]:
    return pairs_of(checked.state, checked.checks.passed)


def commit(checked: CheckedAttempt, opinions: Opinions | None = None, *, dropped: Sequence[Refusal] = ()) -> State:
    """`opinions` is None if no judge was asked. `dropped` has the changes that belong to no passage."""
    number = checked.state.attempt + checked.is_new
    state, refused = decide(checked.state, checked.checks, opinions)
    lines = {one.id: one.line for one in checked.state.passages if one.is_open or not checked.is_new}
    refusals = [
        Refusal(key, lines.get(key), number, tuple(reasons), checked.texts.get(key, "")[:_QUOTED_CHARACTERS])
        for key, reasons in sorted(refused.items(), key=lambda pair: lines.get(pair[0], 0))
    ]
    refusals += [replace(refusal, attempt=number) for refusal in dropped]
    # A judge can clear a candidate that this attempt refused earlier.
    cleared = checked.checks.passed.keys() - refused.keys()
    cleared &= {passage.id for passage in checked.state.passages if passage.doubted}
    earlier = [one for one in state.refusals if one.attempt < number or one.id not in cleared]
    return replace(state, attempt=number, refusals=(*earlier, *refusals))


def record(state: State, candidates: Mapping[str, str], *, dropped: Sequence[Refusal] = ()) -> State:
    """A whole attempt, for a writer that gives whole passages with no request."""
    return commit(_check(state, candidates, {}), dropped=dropped)
