"""Translates the events of Claude Code, and those that the hooks module `plugin/hooks/register.js` sends."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec

from plainly.adapters.host import Hook, Json
from plainly.adapters.translation import unknown_input
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "claude-code"
GATED_TOOLS = ("Write", "Edit", "NotebookEdit", "Bash")
MCP_PREFIX = "mcp__"

_READ_ONLY_AGENTS = ("Explore", "Plan")


def caller(hook: Hook) -> events.Caller:
    cwd = _cwd(hook)
    # `cwd` follows each `cd` of the agent. The project stays the same, unless the agent entered a worktree.
    in_worktree = "/.claude/worktrees/" in cwd.as_posix()
    project = "" if in_worktree else hook.environ.get("CLAUDE_PROJECT_DIR", "")
    # With `-p`, or in the mode `dontAsk`, a question is a denial.
    can_ask = hook.environ.get("CLAUDE_CODE_ENTRYPOINT") != "sdk-cli" and hook.text("permission_mode") != "dontAsk"
    session = hook.text("session_id")
    return events.Caller(NAME, session, cwd / project, hook.environ, can_ask=can_ask, reports_other_tools=True)


def decode(hook: Hook) -> events.Event | None:
    match hook.payload:
        case {"hook_event_name": "PreToolUse"}:
            return _tool_call(hook)
        case {"hook_event_name": "SessionStart"}:
            return events.Start()
        case {"hook_event_name": "UserPromptSubmit"}:
            return events.Prompt(hook.text("prompt"))
        case {"hook_event_name": "SubagentStart"} if hook.text("agent_type") not in _READ_ONLY_AGENTS:
            return events.Subagent()
        case {"hook_event_name": "Stop"}:
            return events.Stop(hook.text("last_assistant_message"))
        case {"hook_event_name": str()}:
            return None
        case {"module_event": "status"}:
            return events.AskStatus()
        case {"module_event": "command", "text": str(text)}:
            return events.Command(text)
        case {"module_event": "failed edit"} if isinstance(edit := _tool_call(hook), events.FileEdit):
            return events.FailedEdit(edit)
        case {"module_event": "hold", "text": str(text)}:
            return events.Hold(text)
        case {"module_event": "answer", "text": str() | None as answer}:
            return events.HoldAnswer(answer)
    raise PlainlyError("The event of Claude Code has no name.")


def encode(verdict: Verdict, hook: Hook) -> Json | None:
    answer = warning(verdict.notice) if verdict.notice else {}
    if "module_event" in hook.payload:
        repaired = _changed_input(verdict.repaired) if verdict.repaired else None
        return answer | dict(msgspec.to_builtins(replace(verdict, repaired=None))) | {"repaired": repaired}
    name = hook.text("hook_event_name")
    specific: Json = {}
    if name == "PreToolUse" and verdict.denial:
        specific = {"permissionDecision": "deny", "permissionDecisionReason": verdict.denial}
    elif verdict.repaired:
        # With no decision beside it, the permission rules of the user judge the new input.
        specific = {"updatedInput": hook.payload["tool_input"] | _changed_input(verdict.repaired)}
    if verdict.consent:
        specific |= {"permissionDecision": "ask", "permissionDecisionReason": verdict.consent}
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
        case "NotebookEdit", {"edit_mode": "delete"}:
            return None
        case "NotebookEdit", {"notebook_path": str(path), "new_source": str(text), **rest}:
            replaces = "" if rest.get("edit_mode") == "insert" else str(rest.get("cell_id") or "")
            return events.CellEdit(cwd / path, text, replaces, str(rest.get("cell_type") or ""))
        case "Bash", {"command": str(command)}:
            return events.Shell(command, cwd)
        case _, arguments if tool.startswith(MCP_PREFIX):
            return events.OtherTool(json.dumps(arguments, ensure_ascii=False), cwd)
    if tool in GATED_TOOLS:
        raise unknown_input(tool)
    return None


def _changed_input(repaired: events.Repairable) -> Json:
    match repaired:
        case events.Write():
            return {"content": repaired.text}
        case events.FileEdit():
            return {"old_string": repaired.replacements[0].old, "new_string": repaired.replacements[0].new}
        case events.CellEdit():
            return {"new_source": repaired.text}
        case events.Shell():
            return {"command": repaired.command}
