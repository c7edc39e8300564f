"""Translates the events of Antigravity. An event does not hold its own name, so that is the first argument.

There is no gate on tool calls: each documented answer to `PreToolUse` approves, denies or asks.
"""

from plainly.adapters.host import Hook, Json
from plainly.adapters.transcript import latest_records
from plainly.adapters.translation import delivery_of, event_argument
from plainly.errors import PlainlyError
from plainly.gates import events
from plainly.gates.verdict import Verdict

NAME = "antigravity"

_PROMPT, _REPLY = "USER_INPUT", "PLANNER_RESPONSE"
_OWN_STOPS = ("model_stop", "no_tool_call")  # With another reason, the user or a limit ended the turn.


def caller(hook: Hook) -> events.Caller:
    match hook.payload:
        case {"workspacePaths": [str(workspace), *_]}:
            folder = hook.cwd / workspace
        case _:
            folder = hook.cwd
    return events.Caller(NAME, hook.text("conversationId"), folder, hook.environ, delivery=delivery_of(hook))


def decode(hook: Hook) -> events.Event | None:
    match event_argument(hook):
        case "PreInvocation":  # It comes before each call of the model, and only the first of a turn has a prompt.
            prompt = _last_message(hook, _PROMPT)
            is_first = not hook.payload.get("invocationNum") or prompt is not None
            return events.Prompt(prompt or "") if is_first else None
        case "Stop" if hook.text("terminationReason").lower() in _OWN_STOPS:
            return events.Stop(_last_message(hook, _REPLY) or "")
        case "":
            raise PlainlyError("Give the name of the event, as in `plainly hook antigravity Stop`.")
    return None


def encode(verdict: Verdict, hook: Hook) -> Json | None:
    match event_argument(hook):
        case "PreInvocation":
            # Only a message of the user stays in the conversation.
            steps = [{"userMessage": verdict.context}] if verdict.context else []
            return {"injectSteps": steps + (warning(verdict.notice)["injectSteps"] if verdict.notice else [])}
        case "Stop":
            return {"decision": "continue", "reason": verdict.retry} if verdict.retry else {}
    return None


def warning(text: str) -> Json:
    """A hook cannot show a text, so the model must pass it on."""
    return {"injectSteps": [{"ephemeralMessage": text}]}


def _last_message(hook: Hook, kind: str) -> str | None:
    """None if the last message is not of that kind."""
    transcript = hook.cwd / hook.text("transcriptPath")
    full = transcript.parent / "transcript_full.jsonl"  # The other file cuts long texts.
    records = latest_records(full if full.is_file() else transcript)
    message = next((record for record in records if record.get("type") in (_PROMPT, _REPLY)), {})
    return str(message.get("content") or "") if message.get("type") == kind else None
