"""Translates the events of Cursor.

An answer to a tool call must approve it or deny it. A gate never approves, so each other verdict prints nothing.
"""

from pathlib import Path

from plainly.adapters.host import Hook, Json
from plainly.adapters.translation import command_in_prompt, delivery_of, prompt_or_command, unknown_input
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "cursor"
GATED_TOOLS = ("Shell", "Write", "StrReplace")


def caller(hook: Hook) -> events.Caller:
    session = hook.text("conversation_id")
    return events.Caller(NAME, session, _root(hook), hook.environ, can_repair=False, delivery=delivery_of(hook))


def decode(hook: Hook) -> events.Event | None:
    match hook.payload:
        case {"hook_event_name": "preToolUse"}:
            return _tool_call(hook)
        case {"hook_event_name": "sessionStart"}:
            return events.Start()
        case {"hook_event_name": "beforeSubmitPrompt"}:
            return prompt_or_command(hook)
        case {"hook_event_name": "afterAgentResponse"}:
            return events.Reply(hook.text("text"))
        case {"hook_event_name": "stop"}:
            # A retry must not start a turn again that the user stopped.
            return events.Stop() if hook.text("status") == "completed" else None
        case {"hook_event_name": str()}:
            return None
    raise PlainlyError("The event of Cursor has no name.")


def encode(verdict: Verdict, hook: Hook) -> Json | None:
    # Cursor shows a text only with a refusal, so the model must pass on each other notice.
    context = "\n\n".join(filter(None, [verdict.context, verdict.notice]))
    match hook.text("hook_event_name"):
        case "preToolUse" if verdict.denial:
            # Some versions give the model the message for the user.
            return {"permission": "deny", "user_message": verdict.denial, "agent_message": verdict.denial}
        case "beforeSubmitPrompt" if verdict.notice and command_in_prompt(hook):
            return {"continue": False, "user_message": verdict.notice}
        case "beforeSubmitPrompt":
            return warning(context) if context else {"continue": True}
        case "sessionStart" if context:
            return {"additional_context": context}
        case "stop" if verdict.retry:
            return {"followup_message": verdict.retry}
    return None


def warning(text: str) -> Json:
    return {"continue": True, "additional_context": text}


def _input(hook: Hook, *names: str) -> str | None:
    """A field of the tool input. Its name differs between the versions of Cursor."""
    fields = hook.payload.get("tool_input")
    values = map(fields.get, names) if isinstance(fields, dict) else ()
    return next((value for value in values if isinstance(value, str)), None)


def _cwd(hook: Hook) -> str:
    return _input(hook, "working_directory", "cwd") or hook.text("cwd")


def _root(hook: Hook) -> Path:
    """A workspace can have several roots. The hooks of the user run in `~/.cursor`, which is none of them."""
    listed = hook.payload.get("workspace_roots")
    roots = [hook.cwd / root for root in listed if isinstance(root, str)] if isinstance(listed, list) else []
    target = Path(_cwd(hook), _input(hook, "file_path", "path") or "")
    holders = sorted(filter(target.is_relative_to, roots), reverse=True)
    return [*holders, *roots, hook.cwd / hook.environ.get("CURSOR_PROJECT_DIR", "")][0]


def _tool_call(hook: Hook) -> events.ToolCall | None:
    tool, cwd = hook.text("tool_name"), _root(hook) / _cwd(hook)
    if tool not in GATED_TOOLS:
        return None
    if tool == "Shell" and (command := _input(hook, "command")) is not None:
        return events.Shell(command, cwd)
    if path := _input(hook, "file_path", "path"):
        old, new = _input(hook, "old_string"), _input(hook, "new_string")
        if old is not None and new is not None:
            everywhere = hook.payload["tool_input"].get("replace_all") is True
            return events.FileEdit(cwd / path, (events.Replacement(old, new, everywhere),))
        if (text := _input(hook, "content", "contents")) is not None:
            return events.Write(cwd / path, text)
    raise unknown_input(tool)
