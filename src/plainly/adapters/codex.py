"""Translates the events of Codex. Its answers have the form of Claude Code, and one unknown key voids an answer."""

from plainly.adapters import claude_code
from plainly.adapters.host import Hook, Json
from plainly.adapters.translation import command_in_prompt, delivery_of, prompt_or_command, unknown_input
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "codex"
GATED_TOOLS = ("apply_patch", "Bash")


def caller(hook: Hook) -> events.Caller:
    return events.Caller(
        NAME,
        hook.text("session_id"),
        hook.cwd / (hook.text("workspace_cwd") or hook.text("cwd")),
        hook.environ,
        can_repair=False,  # Codex takes a changed input only together with an approval.
        delivery=delivery_of(hook),
    )


def decode(hook: Hook) -> events.Event | None:
    match hook.payload:
        case {"hook_event_name": "PreToolUse"}:
            return _tool_call(hook)
        case {"hook_event_name": "SessionStart"}:
            return events.Start()
        case {"hook_event_name": "UserPromptSubmit"}:
            return events.Subagent() if hook.text("agent_id") else prompt_or_command(hook)
        case {"hook_event_name": "Stop"}:
            return events.Stop(hook.text("last_assistant_message"))
        case {"hook_event_name": str()}:
            return None
    raise PlainlyError("The event of Codex has no name.")


def encode(verdict: Verdict, hook: Hook) -> Json | None:
    if verdict.notice and command_in_prompt(hook):
        return {"decision": "block", "reason": verdict.notice}  # The prompt never reaches the model.
    return claude_code.encode(verdict, hook)


def _tool_call(hook: Hook) -> events.ToolCall | None:
    tool = hook.text("tool_name")
    # A review runs nothing, and the files of a remote target are not on this machine.
    if tool not in GATED_TOOLS or hook.payload.get("review_only") or hook.payload.get("tool_target_is_remote"):
        return None
    cwd = hook.cwd / hook.text("cwd")
    match hook.payload.get("tool_input"):
        case {"command": str(text)}:
            return events.Shell(text, cwd) if tool == "Bash" else events.Patch(text, cwd)
    raise unknown_input(tool)
