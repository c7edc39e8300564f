"""The first look at an event. Most tool calls end here, with no settings, no session and no parser."""

from plainly.gates.events import Caller, Event, OtherTool, Shell
from plainly.gates.reach import note_reach
from plainly.gates.shell import may_have_text


def screen(event: Event, caller: Caller) -> bool:
    """Whether the event must go on to `dispatch.decide`."""
    if not isinstance(event, Shell | OtherTool):
        return True
    note_reach(event, caller)
    return isinstance(event, Shell) and may_have_text(event.command)
