"""Translates the events of Codex. Its answers have the form of Claude Code, and one unknown key voids an answer."""

import hashlib
import re

from plainly.adapters import claude_code
from plainly.adapters.host import Hook, Json
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "codex"
GATED_TOOLS = ("apply_patch", "Bash")

# Codex has no slash commands for a hook, but a prompt can be one.
_COMMAND = re.compile(r"\$plainly(?:\s+(.*))?", re.DOTALL)


def caller(hook: Hook) -> events.Caller:
    event_id = hashlib.sha256(ascii(hook.payload).encode()).hexdigest()[:16]
    return events.Caller(
        NAME,
        hook.text("session_id"),
        hook.cwd / (hook.text("workspace_cwd") or hook.text("cwd")),
        hook.environ,
        can_repair=False,  # Codex takes a changed input only together with an approval.
        delivery=events.Delivery(" ".join(hook.arguments), event_id),
    )


def decode(hook: Hook) -> events.Event | None:
    match hook.payload:
        case {"hook_event_name": "PreToolUse"}:
            return _tool_call(hook)
        case {"hook_event_name": "SessionStart"}:
            return events.Start()
        case {"hook_event_name": "UserPromptSubmit"} if not hook.text("agent_id"):
            return _command(hook) or events.Prompt()
        case {"hook_event_name": "Stop"}:
            return events.Stop(hook.text("last_assistant_message"))
        case {"hook_event_name": str()}:
            return None
    raise PlainlyError("The event of Codex has no name.")


def encode(verdict: Verdict, hook: Hook) -> Json | None:
    if verdict.notice and _command(hook):
        return {"decision": "block", "reason": verdict.notice}  # The prompt never reaches the model.
    return claude_code.encode(verdict, hook)


def _command(hook: Hook) -> events.Command | None:
    found = _COMMAND.fullmatch(hook.text("prompt").strip())
    return events.Command(found[1] or "") if found else None


def _tool_call(hook: Hook) -> events.ToolCall | None:
    tool = hook.text("tool_name")
    # A review runs nothing, and the files of a remote target are not on this machine.
    if tool not in GATED_TOOLS or hook.payload.get("review_only") or hook.payload.get("tool_target_is_remote"):
        return None
    cwd = hook.cwd / hook.text("cwd")
    match hook.payload.get("tool_input"):
        case {"command": str(text)}:
            return events.Shell(text, cwd) if tool == "Bash" else events.Patch(text, cwd)
    raise PlainlyError(f"The input of the tool {tool} does not have the fields that plainly knows.")
