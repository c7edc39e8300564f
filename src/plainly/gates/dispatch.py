"""The one door of the gates, and the policy for the case that plainly itself fails."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from plainly.config import load_config
from plainly.errors import PlainlyError
from plainly.gates import card, command, commit, hold, reply, write
from plainly.gates.events import (
    AskStatus,
    Caller,
    Command,
    Event,
    FileEdit,
    Hold,
    HoldAnswer,
    Patch,
    Prompt,
    Reply,
    Shell,
    Start,
    Stop,
    ToolCall,
    Write,
)
from plainly.gates.host_session import drop_expired_sessions, open_session, read_session
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Verdict
from plainly.terminal import printable


def decide(event: Event, caller: Caller) -> Verdict:
    """If this raises, `failure_verdict` has the answer."""
    config = load_config(caller.folder, environ=caller.environ)
    if isinstance(event, AskStatus):
        return Verdict(status=Situation(caller, config, read_session(caller)).status)
    with open_session(caller) as session:
        if caller.delivery and session.is_second(caller.delivery):
            return Verdict()
        situation = Situation(caller, config, session)
        if isinstance(event, Command):
            return command.obey(event, situation)
        if isinstance(event, Start) and event.fresh:
            # The model has a new context, without the rules that it got before. That holds in mode `off` too.
            session.has_card = session.has_rules = False
            drop_expired_sessions()
        verdict = Verdict() if situation.mode == "off" else _judge(event, situation)
        return verdict if isinstance(event, ToolCall) else replace(verdict, status=situation.status)


def _judge(event: ToolCall | Start | Prompt | Reply | Stop | Hold | HoldAnswer, situation: Situation) -> Verdict:
    match event:
        case Write() | FileEdit() | Patch():
            return write.judge(event, situation)
        case Shell():
            return commit.judge(event, situation)
        case Start():
            return card.at_start(event, situation)
        case Prompt():
            return card.at_prompt(situation)
        case Reply():
            return reply.judge(event.text, situation)
        case Stop():
            return reply.at_stop(event, situation)
        case Hold():
            return hold.begin(event.text, situation)
        case HoldAnswer():
            return hold.resume(event.text, situation)


def failure_verdict(error: Exception, caller: Caller) -> Verdict:
    """The work goes on with a visible warning, unless the settings say to deny."""
    known = isinstance(error, PlainlyError | OSError)
    cause = printable(" ".join((str(error) if known else f"internal error: {error!r}.").split()))
    denial = say("failure_denial", cause=cause) if _denies_on_failure(caller) else ""
    return Verdict(notice=say("failure", cause=cause), denial=denial, failed=True)


def _denies_on_failure(caller: Caller) -> bool:
    # If the settings of the project are what failed, those of the user still count.
    for folder in (caller.folder, Path(os.sep)):
        with suppress(PlainlyError, OSError, ValueError):
            gates = load_config(folder, environ=caller.environ).settings.gates
            return gates.on_failure == "deny" and gates.mode != "off"
    return False
