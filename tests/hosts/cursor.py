"""Plays Cursor from its docs on hooks. The real program needs an account."""

import json
import re
import uuid
from pathlib import Path

from tests.hosts.documented import DocumentedHost
from tests.hosts.driving import USUAL, Edits, Runs, Writes

_ANSWER_KEYS = {
    "sessionStart": {"env", "additional_context", "continue", "user_message"},
    "beforeSubmitPrompt": {"continue", "user_message", "additional_context"},
    "preToolUse": {"permission", "user_message", "agent_message", "updated_input"},
    "afterAgentResponse": set(),
    "stop": {"followup_message"},
}


class Cursor(DocumentedHost):
    host = "cursor"
    abilities = USUAL | {"stop"}

    def __init__(self, project):
        super().__init__(project)
        self._common = {"conversation_id": str(uuid.uuid4()), "workspace_roots": [str(project)]}
        self._loops = 0

    def submit(self, prompt):
        if "generation_id" not in self._common:
            self.read += [answer["additional_context"] for answer in self._fire("sessionStart")]
        self._common["generation_id"] = str(uuid.uuid4())
        answers = self._fire("beforeSubmitPrompt", prompt=prompt, attachments=[])
        if refusals := [answer["user_message"] for answer in answers if not answer["continue"]]:
            self.shown += refusals
            return False
        self.read += [prompt, *(answer.get("additional_context", "") for answer in answers)]
        return True

    def use_tool(self, step):
        match step:
            case Runs(command):
                if self._may_run("Shell", command=command, working_directory=str(self.project)):
                    self.shell(command, self.project)
            case Edits(path, old, new):  # The hook gets an edit as a write of the whole file.
                self.use_tool(Writes(path, self.file(path).replace(old, new)))
            case Writes(path, text):
                if self._may_run("Write", file_path=str(self.project / path), content=text):
                    (self.project / path).parent.mkdir(parents=True, exist_ok=True)
                    (self.project / path).write_text(text)

    def stops_after(self, reply):
        self._fire("afterAgentResponse", text=reply)
        answers = self._fire("stop", status="completed", loop_count=self._loops)
        self._loops = self._loops + 1 if answers else 0
        return not any(self.submit(answer["followup_message"]) for answer in answers)

    def _may_run(self, tool, **fields):
        answers = self._fire("preToolUse", tool_name=tool, tool_input=fields, tool_use_id=str(uuid.uuid4()), cwd="")
        assert all(answer["permission"] == "deny" for answer in answers), "A gate never approves."
        self.read += [answer["agent_message"] for answer in answers]
        return not answers

    def _fire(self, event, **fields):
        payload = {**self._common, "hook_event_name": event, "cursor_version": "3.20.17", **fields}
        user, answers = Path.home() / ".cursor", []
        for folder, cwd in ((self.project / ".cursor", self.project), (user, user)):
            for entry in self.entries(folder / "hooks.json", "hooks", event):
                if not re.search(entry.get("matcher", ""), fields.get("tool_name", "")):
                    continue
                done = self.shell(entry["command"], cwd, payload)
                assert done.returncode != 2, "That code blocks the event."
                # With exit code 0, an answer to a tool call that is not valid blocks that call.
                if done.returncode == 0 and (done.stdout or event == "preToolUse"):
                    answers.append(json.loads(done.stdout))
                    assert answers[-1].keys() <= _ANSWER_KEYS[event]
        return answers
