"""The one door of the gates, and the policy for the case that plainly itself fails."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from plainly.config import load_config
from plainly.errors import PlainlyError
from plainly.gates import card, command, events, hold, reply, shell_call, turn, write
from plainly.gates.events import Caller, Event
from plainly.gates.host_session import drop_expired_sessions, open_session, read_session
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Verdict
from plainly.terminal import printable


def decide(event: Event, caller: Caller) -> Verdict:
    """If this raises, `failure_verdict` has the answer."""
    config = load_config(caller.folder, environ=caller.environ)
    if isinstance(event, events.AskStatus):
        return Verdict(status=Situation(caller, config, read_session(caller)).status)
    with open_session(caller) as session:
        if caller.delivery and session.is_second(caller.delivery):
            return Verdict()
        situation = Situation(caller, config, session)
        if isinstance(event, events.Command):
            return command.obey(event, situation)
        if isinstance(event, events.Start) and event.fresh:
            # The model has a new context, without the rules that it got before. That holds in mode `off` too.
            session.has_card = session.has_rules = False
            drop_expired_sessions()
        if isinstance(event, events.ToolCall):
            return Verdict() if situation.mode == "off" else _judge_call(event, situation)
        verdict = (_follow_in_mode_off if situation.mode == "off" else _follow)(event, situation)
        return replace(verdict, status=situation.status)


def _judge_call(event: events.ToolCall, situation: Situation) -> Verdict:
    match event:
        case events.Write() | events.FileEdit() | events.CellEdit():
            return write.judge(event, situation)
        case events.Patch():
            return write.judge_patch(event, situation)
        case events.FailedEdit():
            return write.fit_edit(event.edit, situation)
        case events.Shell():
            return shell_call.judge(event, situation)
        case events.OtherTool():
            return Verdict()


def _follow(event: events.Conversation, situation: Situation) -> Verdict:
    match event:
        case events.Start():
            return card.at_start(event, situation)
        case events.Subagent():
            return card.for_subagent(situation)
        case events.Prompt():
            return turn.at_prompt(event, situation)
        case events.Reply():
            return reply.judge(event.text, situation)
        case events.Stop():
            return turn.at_stop(event, situation)
        case events.Hold():
            return hold.begin(event.text, situation)
        case events.HoldAnswer():
            return hold.resume(event.text, situation)


def _follow_in_mode_off(event: events.Conversation, situation: Situation) -> Verdict:
    match event:
        case events.Prompt():
            return replace(turn.end_in_mode_off(situation), context=card.withdraw(situation))
        case events.Stop():
            return turn.end_in_mode_off(situation)
    return Verdict()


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
