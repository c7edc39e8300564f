"""Translates the events that the extension `extension/index.ts` sends."""

import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec

from plainly.adapters.host import Hook, Json
from plainly.adapters.translation import unknown_input
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "pi"
GATED_TOOLS = ("write", "edit", "bash")
READ_ONLY_TOOLS = ("read", "grep", "find", "ls")


def caller(hook: Hook) -> events.Caller:
    can_ask = hook.payload.get("has_ui") is True
    return events.Caller(
        NAME, hook.text("session_id"), _cwd(hook), hook.environ, can_ask=can_ask, reports_other_tools=True
    )


def decode(hook: Hook) -> events.Event | None:
    match hook.payload:
        case {"event": "tool"}:
            return _tool_call(hook)
        case {"event": "start" | "card" as name}:
            return events.Start(fresh=name == "start")
        case {"event": "prompt"}:
            return events.Prompt(hook.text("text"))
        case {"event": "stop"}:
            return events.Stop()
        case {"event": "reply", "text": str(text)}:
            return events.Reply(text)
        case {"event": "hold", "text": str(text)}:
            return events.Hold(text)
        case {"event": "answer", "text": str() | None as answer}:
            return events.HoldAnswer(answer)
        case {"event": "command", "text": str(text)}:
            return events.Command(text)
    raise PlainlyError("The extension of pi sent an event that plainly does not know.")


def encode(verdict: Verdict, hook: Hook) -> Json:
    answer = {key: value for key, value in msgspec.to_builtins(replace(verdict, repaired=None)).items() if value}
    return answer | ({"input": _changed_input(verdict.repaired)} if verdict.repaired else {})


def warning(text: str) -> Json:
    return {"notice": text, "failed": True}


def _cwd(hook: Hook) -> Path:
    return hook.cwd / hook.text("cwd")


def _tool_call(hook: Hook) -> events.ToolCall:
    match hook.text("tool"), hook.payload.get("input"):
        case "write", {"path": str(path), "content": str(text)}:
            return events.Write(_resolve(path, hook), text)
        case "edit", {"path": str(path), "edits": list(edits)} if all(map(_is_edit, edits)):
            replacements = tuple(events.Replacement(edit["oldText"], edit["newText"]) for edit in edits)
            return events.FileEdit(_resolve(path, hook), replacements)
        case "bash", {"command": str(command)}:
            return events.Shell(command, _cwd(hook))
        case tool, arguments if tool and tool not in GATED_TOOLS:
            return events.OtherTool(json.dumps(arguments, ensure_ascii=False), _cwd(hook))
    raise unknown_input(hook.text("tool"))


def _is_edit(edit: object) -> bool:
    return isinstance(edit, dict) and all(isinstance(edit.get(key), str) for key in ("oldText", "newText"))


def _resolve(path: str, hook: Hook) -> Path:
    """The tools of pi also take a mention with `@`, a path from `~`, and a file URL."""
    path = path.removeprefix("@")
    if path.startswith("~/"):
        path = hook.environ.get("HOME", "~") + path[1:]
    elif path.startswith("file://"):
        path = unquote(urlsplit(path).path)
    return _cwd(hook) / path


def _changed_input(repaired: events.Repairable) -> Json:
    match repaired:
        case events.Write() | events.CellEdit():
            return {"content": repaired.text}
        case events.FileEdit():
            return {"edits": [{"oldText": one.old, "newText": one.new} for one in repaired.replacements]}
        case events.Shell():
            return {"command": repaired.command}
