"""Translates the events of Copilot CLI. An event does not hold its own name, so that is the first argument."""

import json
import time
from contextlib import suppress

from plainly.adapters.host import Hook, Json
from plainly.adapters.transcript import latest_records
from plainly.adapters.translation import (
    command_in_prompt,
    delivery_of,
    event_argument,
    prompt_or_command,
    unknown_input,
)
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "copilot"
# The model of the session decides which of the file tools it gets.
GATED_TOOLS = ("bash", "create", "edit", "str_replace", "str_replace_editor", "apply_patch")

_TRANSCRIPT_SECONDS = 5.0
_POLL_SECONDS = 0.02


def caller(hook: Hook) -> events.Caller:
    # A subagent has a session id of its own, but the mode of its parent must apply.
    session = hook.text("parentAgentId") or hook.text("sessionId")
    return events.Caller(
        NAME, session, hook.cwd / hook.text("cwd"), hook.environ, delivery=delivery_of(hook), can_ask=True
    )


def decode(hook: Hook) -> events.Event | None:
    match event_argument(hook):
        case "preToolUse":
            return _tool_call(hook)
        case name if hook.text("parentAgentId"):
            return events.Subagent() if name == "userPromptSubmitted" else None
        case "sessionStart":
            return events.Start()
        case "userPromptSubmitted":
            return prompt_or_command(hook)
        case "agentStop":
            return events.Stop(_reply(hook))
        case "":
            raise PlainlyError("Give the name of the event, as in `plainly hook copilot preToolUse`.")
    return None


def encode(verdict: Verdict, hook: Hook) -> Json | list[Json] | None:
    if event_argument(hook) == "preToolUse" and verdict.denial:
        return {"permissionDecision": "deny", "permissionDecisionReason": verdict.denial}
    if verdict.notice and command_in_prompt(hook):
        return {"handled": True, "responseContent": verdict.notice}  # The prompt never reaches the model.
    answer: Json = {"decision": "block", "reason": verdict.retry} if verdict.retry else {}
    if verdict.consent:
        answer |= {"permissionDecision": "ask", "permissionDecisionReason": verdict.consent}
    if verdict.context:
        answer["additionalContext"] = verdict.context
    if verdict.repaired:
        # With no decision beside it, the permission rules of the user judge the new input.
        answer["modifiedArgs"] = _arguments(hook) | _changed_arguments(verdict.repaired)
    # A line for the user stands before the answer.
    return [warning(verdict.notice)] * bool(verdict.notice) + [answer] * bool(answer)


def warning(text: str) -> Json:
    return {"type": "progress", "message": text}


def _arguments(hook: Hook) -> Json:
    """Some versions send the object as JSON text. A patch is only a text."""
    value = hook.payload.get("toolArgs")
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value)
    return value if isinstance(value, dict) else {"input": value}


def _tool_call(hook: Hook) -> events.ToolCall | None:
    cwd, tool, arguments = hook.cwd / hook.text("cwd"), hook.text("toolName"), _arguments(hook)
    if tool == "str_replace_editor":
        tool = str(arguments.get("command"))
    match tool, arguments:
        case "create", {"path": str(path), "file_text": str(text)}:
            return events.Write(cwd / path, text)
        case "edit" | "str_replace", {"path": str(path), "old_str": str(old), **rest}:
            return events.FileEdit(cwd / path, (events.Replacement(old, str(rest.get("new_str") or "")),))
        case "apply_patch", {"input": str(patch)}:
            return events.Patch(patch, cwd)
        case "bash", {"command": str(command)}:
            return events.Shell(command, cwd)
    if tool in GATED_TOOLS:
        raise unknown_input(tool)
    return None


def _changed_arguments(repaired: events.Repairable) -> Json:
    match repaired:
        case events.Write() | events.CellEdit():
            return {"file_text": repaired.text}
        case events.FileEdit():
            return {"old_str": repaired.replacements[0].old, "new_str": repaired.replacements[0].new}
        case events.Shell():
            return {"command": repaired.command}


def _reply(hook: Hook) -> str:
    """Copilot writes its transcript with a delay. The reply is there once the record of this very stop is."""
    deadline = time.monotonic() + _TRANSCRIPT_SECONDS
    while (reply := _reply_before_stop(hook)) is None:
        if time.monotonic() > deadline:
            raise PlainlyError("The transcript of Copilot does not hold the end of this turn.")
        time.sleep(_POLL_SECONDS)
    return reply


def _reply_before_stop(hook: Hook) -> str | None:
    has_stop = False
    for record in latest_records(hook.cwd / hook.text("transcriptPath")):
        match record:
            case {"type": "hook.start", "data": {"hookType": "agentStop", "input": {"timestamp": timestamp}}}:
                has_stop = has_stop or timestamp == hook.payload.get("timestamp")
            case {"agentId": str()}:  # Of a subagent.
                continue
            case {"type": "assistant.message", "data": {"content": str(text)}} if has_stop:
                return text
            case {"type": "user.message"} if has_stop:
                break
    return "" if has_stop else None
