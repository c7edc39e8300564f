"""Sends each event of a day to `plainly hook claude-code`, and records what the gates did."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec

from evals.day.days import Call, Day
from evals.day.desk import Desk
from plainly.errors import PlainlyError

Outcome = Literal["passed", "denied", "repaired", "noted", "reported later"]

_MOST_TRIES = 6
_FULL_RULES = "\n\nThese are the full rules:"
_MESSAGE_FILE = re.compile(r"""(?: -F| --(?:\w+-)?file|\$\(cat)[ =]["']?([^\s"')]+)""")
_ERRORS_IN_FILE = re.compile(
    r"^(.+) has \d+ new errors?:$|^plainly found \d+ new errors? in (.+?)\. Repair", re.MULTILINE
)


class Played(msgspec.Struct):
    outcome: Outcome = "passed"
    message: str = ""  # What the model read about this call.
    size: int = 0  # The bytes of the call, which the model writes again after a denial.
    worked: bool = True


class Replay(msgspec.Struct):
    calls: list[Played] = msgspec.field(default_factory=list)
    turns: int = 0
    refused_stops: int = 0
    read_bytes: dict[str, int] = msgspec.field(default_factory=dict)  # All that the gates told the model, by event.


def replay(day: Day, program: str) -> Replay:
    with TemporaryDirectory(prefix="day-", ignore_cleanup_errors=True) as root:
        desk = Desk(Path(root), day.files)
        try:
            return _Session(desk, program).play(day)
        finally:
            desk.run(program, "hook", "--stop")


class _Session:
    """No model repairs a denied call. It comes again unchanged, so that the later calls find what they expect."""

    def __init__(self, desk: Desk, program: str) -> None:
        self._desk, self._program = desk, program
        self._result = Replay()
        self._unseen: list[tuple[Played, set[Path]]] = []  # The calls of this turn that passed, with their files.
        self._drafts: dict[str, Played] = {}  # The last call that passed, by the name of the file that it changed.

    def play(self, day: Day) -> Replay:
        self._tell("SessionStart")
        for turn in day.turns:
            self._credit(self._tell("UserPromptSubmit", prompt=turn.prompt)[0])
            self._unseen = []
            self._result.calls += map(self._call, turn.calls)
            self._result.turns += 1
            for _ in range(_MOST_TRIES):
                if not (retry := self._tell("Stop", last_assistant_message=turn.reply)[0]):
                    break
                self._result.refused_stops += 1
                self._credit(retry)
        self._credit(self._tell("UserPromptSubmit", prompt="Thank you.")[0])
        return self._result

    def _call(self, call: Call) -> Played:
        fields, before = self._desk.input_of(call), self._desk.contents()
        played = Played(size=len("".join(msgspec.structs.astuple(call)).encode()))
        if not self._desk.accepts(fields):
            fields |= (
                self._send(module_event="failed edit", tool_name=call.tool, tool_input=fields).get("repaired") or {}
            )
        if not self._desk.accepts(fields):
            played.worked = False
            return played
        message, answer = self._tell("PreToolUse", tool_name=call.tool, tool_input=fields)
        played.outcome, played.message = _outcome(message, answer), message.partition(_FULL_RULES)[0]
        for _ in range(_MOST_TRIES):
            if answer.get("permissionDecision") != "deny":
                break
            answer = self._send(hook_event_name="PreToolUse", tool_name=call.tool, tool_input=fields).get(
                "hookSpecificOutput", {}
            )
        played.worked = self._desk.use_tool(answer.get("updatedInput", fields))
        if played.outcome == "passed":
            changed = {path for path, data in self._desk.contents().items() if before.get(path) != data}
            self._unseen.append((played, changed))
            self._drafts |= dict.fromkeys((path.name for path in changed), played)
        else:
            self._credit_drafts(call.command, played.message)
        return played

    def _credit_drafts(self, command: str, objection: str) -> None:
        """An objection to a message also counts for the call that wrote the file of that message."""
        for name in _MESSAGE_FILE.findall(command):
            if draft := self._drafts.pop(Path(name).name, None):
                draft.outcome, draft.message = "reported later", objection

    def _credit(self, feedback: str) -> None:
        """A report on a file counts for each call of the turn that changed the file and got no objection."""
        names = ["".join(found).replace("../", "") for found in _ERRORS_IN_FILE.findall(feedback)]
        for played, paths in self._unseen:
            if any(path.as_posix().endswith(f"/{name}") for path in paths for name in names):
                played.outcome = "reported later"
                played.message = feedback[feedback.index("plainly checked the files") :]

    def _tell(self, event: str, **fields: Any) -> tuple[str, dict[str, Any]]:
        """The text for the model, and the part of the answer that is about a tool call."""
        answer = self._send(hook_event_name=event, **fields)
        if answer.get("systemMessage", "").startswith("plainly failed"):
            raise PlainlyError(answer["systemMessage"])
        specific = answer.get("hookSpecificOutput", {})
        text = answer.get("reason") or specific.get("permissionDecisionReason") or specific.get("additionalContext", "")
        self._result.read_bytes[event] = self._result.read_bytes.get(event, 0) + len(text.encode())
        return text, specific

    def _send(self, **fields: Any) -> dict[str, Any]:
        event = json.dumps({"session_id": "day", "cwd": str(self._desk.project), **fields})
        if (done := self._desk.run(self._program, "hook", "claude-code", stdin=event)).returncode:
            raise PlainlyError(f"The hook failed: {done.stderr.strip()}")
        return dict(json.loads(done.stdout or "{}"))


def _outcome(message: str, answer: dict[str, Any]) -> Outcome:
    if answer.get("permissionDecision") == "deny":
        return "denied"
    if "safe fix" in message:
        return "repaired"
    return "noted" if _ERRORS_IN_FILE.search(message) else "passed"
