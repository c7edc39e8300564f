"""The reply gate of strict mode: the referee repairs a held reply, with the host's own model as the writer.

The host asks its model between two hooks, so the exchange waits in the session file.
"""

import msgspec
from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.gates.observations import observe
from plainly.gates.reply import REPLY_NAME, assess_reply, fails
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Question, Verdict
from plainly.rewrite_loop.attempt.excerpts import whole_passages
from plainly.rewrite_loop.attempt.requests import build_requests, read_answer
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.state import State


class _Exchange(msgspec.Struct):
    state: State
    answered: int = 0  # How many requests of this attempt have their answer.
    candidates: dict[str, str] = msgspec.field(default_factory=dict)


def begin(text: str, situation: Situation) -> Verdict:
    if not situation.status.holds_replies:
        return Verdict(reply=text)
    situation.session.was_held, situation.session.feedback, situation.session.hold = True, "", None
    assessment = assess_reply(text, situation)
    if not fails(assessment, situation, to_hold=True):
        observe(situation, "reply", "passed", assessment.words, assessment.findings)
        return Verdict(reply=text)
    observe(situation, "reply", "blocked", assessment.words, assessment.findings)
    settings = situation.reply_settings
    settings = replace(settings, rewrite=replace(settings.rewrite, max_attempts=situation.gates.reply.max_rewrites))
    return _advance(_Exchange(referee.start(text, REPLY_NAME, settings)), situation)


def resume(answer: str | None, situation: Situation) -> Verdict:
    exchange = msgspec.convert(situation.session.hold, type=_Exchange | None)
    if exchange is None:
        raise PlainlyError("No reply waits for this answer.")
    situation.session.hold = None
    if answer is None:
        return _give_up(exchange.state, situation)
    requests = build_requests(exchange.state)
    exchange.candidates |= read_answer(requests[exchange.answered], answer)
    exchange.answered += 1
    if exchange.answered == len(requests):
        exchange = _Exchange(referee.record(exchange.state, whole_passages(exchange.state, exchange.candidates)))
    return _advance(exchange, situation)


def _advance(exchange: _Exchange, situation: Situation) -> Verdict:
    state = exchange.state
    if state.phase != "reworking":
        assess_reply(state.text, situation)
        return Verdict(reply=state.text)
    situation.session.hold = msgspec.to_builtins(exchange)
    request = build_requests(state)[exchange.answered]
    return Verdict(question=Question(request.system, request.prompt))


def _give_up(state: State, situation: Situation) -> Verdict:
    """The rewrites that the referee accepted in an earlier attempt stay."""
    text = state.original if state.text == state.base else state.text
    assess_reply(text, situation)
    return Verdict(reply=text, notice=say("hold_failure", is_original=text == state.original))
