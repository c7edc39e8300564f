"""Translates the events of Claude Code, and those that the hooks module `plugin/hooks/register.js` sends."""

from pathlib import Path

import msgspec

from plainly.adapters.host import Hook, Json
from plainly.adapters.translation import unknown_input
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "claude-code"
GATED_TOOLS = ("Write", "Edit", "Bash")


def caller(hook: Hook) -> events.Caller:
    cwd = _cwd(hook)
    # `cwd` follows each `cd` of the agent. The project stays the same, unless the agent entered a worktree.
    in_worktree = "/.claude/worktrees/" in cwd.as_posix()
    project = "" if in_worktree else hook.environ.get("CLAUDE_PROJECT_DIR", "")
    return events.Caller(NAME, hook.text("session_id"), cwd / project, hook.environ)


def decode(hook: Hook) -> events.Event | None:
    match hook.payload:
        case {"hook_event_name": "PreToolUse"}:
            return _tool_call(hook)
        case {"hook_event_name": "SessionStart"}:
            return events.Start()
        case {"hook_event_name": "UserPromptSubmit"}:
            return events.Prompt()
        case {"hook_event_name": "Stop"}:
            return events.Stop(hook.text("last_assistant_message"))
        case {"hook_event_name": str()}:
            return None
        case {"module_event": "status"}:
            return events.AskStatus()
        case {"module_event": "command", "text": str(text)}:
            return events.Command(text)
        case {"module_event": "hold", "text": str(text)}:
            return events.Hold(text)
        case {"module_event": "answer", "text": str() | None as answer}:
            return events.HoldAnswer(answer)
    raise PlainlyError("The event of Claude Code has no name.")


def encode(verdict: Verdict, hook: Hook) -> Json | None:
    answer = warning(verdict.notice) if verdict.notice else {}
    if "module_event" in hook.payload:
        return answer | dict(msgspec.to_builtins(verdict))
    name = hook.text("hook_event_name")
    specific: Json = {}
    if name == "PreToolUse" and verdict.denial:
        specific = {"permissionDecision": "deny", "permissionDecisionReason": verdict.denial}
    elif verdict.repaired:
        # With no decision beside it, the permission rules of the user judge the new input.
        specific = {"updatedInput": hook.payload["tool_input"] | _changed_input(verdict.repaired)}
    if verdict.context:
        specific["additionalContext"] = verdict.context
    if specific:
        answer["hookSpecificOutput"] = {"hookEventName": name, **specific}
    if verdict.retry:
        answer |= {"decision": "block", "reason": verdict.retry}
    return answer or None


def warning(text: str) -> Json:
    return {"systemMessage": text}


def _cwd(hook: Hook) -> Path:
    return hook.cwd / hook.text("cwd")


def _tool_call(hook: Hook) -> events.ToolCall | None:
    cwd, tool = _cwd(hook), hook.text("tool_name")
    match tool, hook.payload.get("tool_input"):
        case "Write", {"file_path": str(path), "content": str(text)}:
            return events.Write(cwd / path, text)
        case "Edit", {"file_path": str(path), "old_string": str(old), "new_string": str(new), **rest}:
            return events.FileEdit(cwd / path, (events.Replacement(old, new, rest.get("replace_all") is True),))
        case "Bash", {"command": str(command)}:
            return events.Shell(command, cwd)
    if tool in GATED_TOOLS:
        raise unknown_input(tool)
    return None


def _changed_input(repaired: events.Write | events.FileEdit | events.Shell) -> Json:
    match repaired:
        case events.Write():
            return {"content": repaired.text}
        case events.FileEdit():
            return {"new_string": repaired.replacements[0].new}
        case events.Shell():
            return {"command": repaired.command}
