"""Plays Antigravity from its docs on hooks. The real program needs an account."""

import json
import uuid
from pathlib import Path

from tests.hosts.documented import DocumentedHost


class Antigravity(DocumentedHost):
    host = "antigravity"
    abilities = frozenset({"card", "feedback", "stop"})

    def __init__(self, project):
        super().__init__(project)
        self._id = str(uuid.uuid4())
        self._transcript = Path.home() / "transcript.jsonl"
        self._steps = 0

    def submit(self, prompt):
        self.read.append(prompt)
        self._record("USER_EXPLICIT", "USER_INPUT", f"<USER_REQUEST>\n{prompt}\n</USER_REQUEST>")
        return True

    def before_model(self, number):
        for answer in self._fire("PreInvocation", invocationNum=number, initialNumSteps=self._steps):
            assert list(answer) == ["injectSteps"], "One unknown key voids an answer."
            for step in answer["injectSteps"]:
                self.submit(step["userMessage"])

    def use_tool(self, step):
        self._record("MODEL", "PLANNER_RESPONSE", "")
        self.shell(step.command, self.project)

    def stops_after(self, reply):
        self._record("MODEL", "PLANNER_RESPONSE", reply)
        answers = self._fire("Stop", executionNum=self._steps, terminationReason="model_stop", fullyIdle=True)
        reasons = [answer["reason"] for answer in answers if answer.get("decision") == "continue"]
        for reason in reasons:
            self.read.append(reason)
            self._record("SYSTEM", "SYSTEM_MESSAGE", reason)
        return not reasons

    def _record(self, source, kind, content):
        step = {"step_index": self._steps, "source": source, "type": kind, "status": "DONE", "content": content}
        self._steps += 1
        with self._transcript.open("a") as stream:
            print(json.dumps(step), file=stream)

    def _fire(self, event, **fields):
        common = {"conversationId": self._id, "workspacePaths": [str(self.project)]}
        payload = {**common, "transcriptPath": str(self._transcript), **fields}
        return [
            json.loads(self.shell(entry["command"], folder, payload).stdout)
            for folder in (self.project / ".agents", Path.home() / ".gemini/config")
            for entry in self.entries(folder / "hooks.json", "plainly", event)
        ]
