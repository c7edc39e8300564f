"""The pure steps of one attempt: ask, check, review, commit. Each value between two steps can wait in a file.

The command, referee mode and the held reply differ only in who answers and in where the value waits.
"""

from collections.abc import Container, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.meaning.judges.protocol import Opinions, Pair
from plainly.normalizer.layout import take_out, tidy
from plainly.rewrite_loop.attempt.answers import Submission, read_answer
from plainly.rewrite_loop.attempt.excerpts import whole_passages
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.leaving import Plea
from plainly.rewrite_loop.referee.pairs import awaiting_review, pairs_of
from plainly.rewrite_loop.referee.state import Refusal, State
from plainly.rewrite_loop.referee.steps import decide, leave, salvage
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
    pleas: tuple[Plea, ...] = ()


class CheckedAttempt(msgspec.Struct, frozen=True):
    state: State
    texts: dict[str, str]  # The candidates, as the writer gave them.
    checks: Checks
    is_new: bool = True  # False for versions of earlier attempts, whose late review uses no attempt.
    refused_pleas: dict[str, list[str]] = {}  # They do not count against the candidate of their passage.


def open_requests(attempt: Attempt) -> list[Request]:
    return build_requests(attempt.state)[attempt.answered :]


def with_answer(attempt: Attempt, request: Request, answer: Answer) -> Attempt:
    texts, pleas = Submission({}, []) if answer.fault else read_answer(request, answer.text)
    faults = attempt.faults | {key: answer.fault or _NO_CANDIDATE for key in request.passages if key not in texts}
    return Attempt(attempt.state, attempt.answered + 1, attempt.candidates | texts, faults, (*attempt.pleas, *pleas))


def check(attempt: Attempt) -> CheckedAttempt:
    return _check(attempt.state, whole_passages(attempt.state, attempt.candidates), attempt.faults, attempt.pleas)


def _check(state: State, texts: Mapping[str, str], faults: Mapping[str, str], pleas: Sequence[Plea]) -> CheckedAttempt:
    if state.phase != "reworking":
        raise PlainlyError(f"The rewrite is over (its phase is {state.phase}), so it takes no more attempts.")
    asked = {passage.id: passage for passage in state.offered_passages}
    named = [*texts, *(plea.id for plea in pleas)]
    strays = {key: f'No open passage has the id "{key}".' for key in named if key not in asked}
    state, refused_pleas = leave(state, [plea for plea in pleas if plea.id in asked])
    # A passage that is optional, or whose findings are all left, needs no new text.
    settled = asked.keys() - {passage.id for passage in state.open_passages}
    placed = {
        key: texts[key]
        for key, passage in asked.items()
        if key in texts and not (key in settled and tidy(texts[key], passage.frame) in ("", passage.text))
    }
    checks = Trial(state).check(placed)
    unchecked = {key: [reason] for key, reason in {**faults, **strays}.items() if key not in settled}
    return CheckedAttempt(state, dict(texts), Checks(checks.passed, checks.refused | unchecked), True, refused_pleas)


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
    state, refused = salvage(state, checked.texts, refused, opinions)
    lines = {one.id: one.line for one in checked.state.passages}
    refusals = [
        Refusal(key, lines.get(key), number, tuple(reasons), checked.texts.get(key, "")[:_QUOTED_CHARACTERS])
        for key, reasons in sorted(refused.items(), key=lambda pair: lines.get(pair[0], 0))
    ]
    still_open = {passage.id for passage in state.open_passages}
    unheard = {key: tuple(reasons) for key, reasons in checked.refused_pleas.items() if key in still_open}
    refusals += [Refusal(key, lines[key], number, reasons) for key, reasons in unheard.items()]
    passages = tuple(replace(one, refusal=_joined(one.refusal, unheard.get(one.id, ()))) for one in state.passages)
    refusals += [replace(refusal, attempt=number) for refusal in dropped]
    # A judge can clear a candidate that this attempt refused earlier.
    cleared = checked.checks.passed.keys() - refused.keys()
    cleared &= {passage.id for passage in checked.state.passages if passage.doubted}
    earlier = [one for one in state.refusals if one.attempt < number or one.id not in cleared]
    return replace(state, passages=passages, attempt=number, refusals=(*earlier, *refusals))


def _joined(*reasons: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(reason for some in reasons for reason in some))


def record(
    state: State, candidates: Mapping[str, str], pleas: Sequence[Plea] = (), *, dropped: Sequence[Refusal] = ()
) -> State:
    """A whole attempt, for a writer that gives whole passages with no request."""
    return commit(_check(state, candidates, {}, pleas), dropped=dropped)
