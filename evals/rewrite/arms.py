"""The ways to rewrite a draft."""

import time
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from evals.arms.trials import Trial, grade
from evals.common.plain_prompt import ask_plain_prompt
from plainly.normalizer import normalize
from plainly.rewrite_loop.attempt.driver import run_loop
from plainly.rewrite_loop.referee.state import Refusal
from plainly.rewrite_loop.referee.steps import start
from plainly.settings import Settings
from plainly.writer_protocol import Usage, Writer

_PATH = "draft.md"
_FREE = Usage(cost=0)


class Draft(msgspec.Struct, frozen=True):
    id: str
    text: str


class Rewritten(NamedTuple):
    text: str
    usage: Usage = _FREE
    attempts: int = 0
    refusals: tuple[Refusal, ...] = ()
    fault: str | None = None


Arm = Callable[[str, Settings], Rewritten]


def safe_fixes(text: str, settings: Settings) -> Rewritten:
    return Rewritten(normalize(text, _PATH, settings).text)


def loop(text: str, settings: Settings, writer: Writer | None = None) -> Rewritten:
    """With no writer, this is `builtin`."""
    outcome = run_loop(start(text, _PATH, settings), writer, jobs=1)
    if outcome.error:
        raise outcome.error
    state = outcome.state
    return Rewritten(state.text, outcome.usage if writer and state.attempt else _FREE, state.attempt, state.refusals)


def whole_document(text: str, settings: Settings, writer: Writer) -> Rewritten:
    answer = ask_plain_prompt(text, _PATH, settings, writer)
    return Rewritten(answer.text, answer.usage, attempts=1, fault=answer.fault)


def run_trial(draft: Draft, arm: Arm, settings: Settings) -> Trial:
    source = grade(draft.text, settings)  # First, so that no arm pays for the load of the language model.
    began = time.monotonic()
    new = arm(draft.text, settings)
    seconds = round(time.monotonic() - began, 3)
    result = grade(new.text, settings)
    return Trial(source, result, seconds, new.usage, new.attempts, refusals=new.refusals, fault=new.fault)
