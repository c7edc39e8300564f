"""The reply gate of strict mode: the referee repairs a held reply, with the host's own model as the writer.

The host asks its model between two hooks, so the exchange waits in the session file.
"""

import msgspec
from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.gates.case import Case, say
from plainly.gates.observations import observe
from plainly.gates.reply import REPLY_NAME, fails, review_reply
from plainly.gates.verdict import Question, Verdict
from plainly.rewrite_loop import referee
from plainly.rewrite_loop.focus import whole_passages
from plainly.rewrite_loop.requests import build_requests, read_answer
from plainly.rewrite_loop.state import State


class _Exchange(msgspec.Struct):
    state: State
    answered: int = 0  # How many requests of this attempt have their answer.
    candidates: dict[str, str] = msgspec.field(default_factory=dict)


def begin(text: str, case: Case) -> Verdict:
    if not case.status.holds_replies:
        return Verdict(reply=text)
    case.session.was_held, case.session.feedback, case.session.hold = True, "", None
    review = review_reply(text, case)
    if not fails(review, case, to_hold=True):
        observe(case, "reply", "passed", review.words, review.findings)
        return Verdict(reply=text)
    observe(case, "reply", "blocked", review.words, review.findings)
    settings = case.reply_settings
    settings = replace(settings, rewrite=replace(settings.rewrite, max_attempts=case.gates.reply.max_rewrites))
    return _advance(_Exchange(referee.start(text, REPLY_NAME, settings)), case)


def resume(answer: str | None, case: Case) -> Verdict:
    exchange = msgspec.convert(case.session.hold, type=_Exchange | None)
    if exchange is None:
        raise PlainlyError("No reply waits for this answer.")
    case.session.hold = None
    if answer is None:
        return _give_up(exchange.state, case)
    requests = build_requests(exchange.state)
    exchange.candidates |= read_answer(requests[exchange.answered], answer)
    exchange.answered += 1
    if exchange.answered == len(requests):
        exchange = _Exchange(referee.record(exchange.state, whole_passages(exchange.state, exchange.candidates)))
    return _advance(exchange, case)


def _advance(exchange: _Exchange, case: Case) -> Verdict:
    state = exchange.state
    if state.phase != "reworking":
        review_reply(state.text, case)
        return Verdict(reply=state.text)
    case.session.hold = msgspec.to_builtins(exchange)
    request = build_requests(state)[exchange.answered]
    return Verdict(question=Question(request.system, request.prompt))


def _give_up(state: State, case: Case) -> Verdict:
    """The rewrites that the referee accepted in an earlier attempt stay."""
    text = state.original if state.text == state.base else state.text
    review_reply(text, case)
    return Verdict(reply=text, notice=say("hold_failure", is_original=text == state.original))
