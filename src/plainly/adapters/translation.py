"""What the adapters of several hosts read from an event in the same way."""

import re

from plainly.adapters.host import Hook
from plainly.digests import short_digest
from plainly.errors import PlainlyError
from plainly.gates import events

_COMMAND = re.compile(r"[/$]plainly(?:\s+(.*))?", re.DOTALL)


def delivery_of(hook: Hook) -> events.Delivery:
    """Each install has its own arguments, and both get the same payload."""
    return events.Delivery(" ".join(hook.arguments), short_digest(hook.payload))


def command_in_prompt(hook: Hook) -> events.Command | None:
    """A hook cannot add a command to a host, but a prompt can be one."""
    found = _COMMAND.fullmatch(hook.text("prompt").strip())
    return events.Command(found[1] or "") if found else None


def prompt_or_command(hook: Hook) -> events.Prompt | events.Command:
    return command_in_prompt(hook) or events.Prompt(hook.text("prompt"))


def unknown_input(tool: str) -> PlainlyError:
    return PlainlyError(f"The input of the tool {tool} does not have the fields that plainly knows.")


def event_argument(hook: Hook) -> str:
    """For a host whose events do not hold their own name."""
    return hook.arguments[0] if hook.arguments else ""
