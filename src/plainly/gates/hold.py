"""The reply gate of strict mode: the referee repairs a held reply, with the host's own model as the writer.

The host asks its model between two hooks, so the attempt waits in the session file. A user waits too, so no judge runs.
"""

import msgspec
from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.gates.observations import Outcome, observe
from plainly.gates.reply import REPLY_NAME, assess_reply, fails
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Question, Verdict
from plainly.rewrite_loop.attempt import machine
from plainly.rewrite_loop.attempt.machine import Attempt
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.state import State
from plainly.writer_protocol import Answer


def begin(text: str, situation: Situation) -> Verdict:
    if not situation.status.holds_replies:
        return Verdict(reply=text)
    situation.session.was_held, situation.session.feedback, situation.session.hold = True, "", None
    assessment = assess_reply(text, situation)
    if not fails(assessment, situation, to_hold=True):
        if any(finding.fix for finding in assessment.findings):
            assessment = assess_reply(text, situation, repair=True)
        outcome: Outcome = "repaired" if assessment.fixed else "passed"
        observe(situation, "reply", outcome, assessment.words, assessment.findings, assessment.fixed)
        return Verdict(reply=assessment.text if assessment.text.strip() else text)
    observe(situation, "reply", "blocked", assessment.words, assessment.findings)
    settings = situation.reply_settings
    settings = replace(settings, rewrite=replace(settings.rewrite, max_attempts=situation.gates.reply.max_rewrites))
    state = referee.start(text, REPLY_NAME, settings, optional_passages=False)  # The user waits for each passage.
    return _advance(Attempt(state), situation)


def resume(answer: str | None, situation: Situation) -> Verdict:
    attempt = msgspec.convert(situation.session.hold, type=Attempt | None)
    if attempt is None:
        raise PlainlyError("No reply waits for this answer.")
    situation.session.hold = None
    if answer is None:
        return _give_up(attempt.state, situation)
    request, *later = machine.open_requests(attempt)
    attempt = machine.with_answer(attempt, request, Answer(answer))
    return _advance(attempt if later else Attempt(machine.commit(machine.check(attempt))), situation)


def _advance(attempt: Attempt, situation: Situation) -> Verdict:
    state = attempt.state
    if state.phase != "reworking":
        assess_reply(state.text, situation)
        return Verdict(reply=state.text)
    situation.session.hold = msgspec.to_builtins(attempt)
    request = machine.open_requests(attempt)[0]
    return Verdict(question=Question(request.system, request.prompt))


def _give_up(state: State, situation: Situation) -> Verdict:
    """The rewrites that the referee accepted in an earlier attempt stay."""
    text = state.original if state.text == state.base else state.text
    assess_reply(text, situation)
    return Verdict(reply=text, notice=say("hold_failure", is_original=text == state.original))
