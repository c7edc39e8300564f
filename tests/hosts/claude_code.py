"""Drives the real `claude` against the scripted API."""

import json
import uuid
from pathlib import Path

from evals.gates import agents
from tests.hosts.driving import USUAL, Delegates, Edits, Runs, Writes
from tests.hosts.real_host import RealHost
from tests.support.scripted_api import Call, Reply, claude_environment


class ClaudeCode(RealHost):
    host = "claude-code"
    abilities = USUAL | {"repair", "warn", "notice", "permissions", "hold", "subagent"}

    def __init__(self, project):
        super().__init__(project, "claude")
        self.variables |= claude_environment(self.api)
        self.options = ["--allowedTools", "Write,Edit,Bash,Read,Agent"]
        self._session = ["--session-id", str(uuid.uuid4())]

    def converse(self, prompt):
        stream = ["--output-format", "stream-json", "--verbose", "--include-partial-messages"]
        output = self.run("-p", prompt, *self._session, *stream, *self.options)
        self._session[0] = "--resume"
        # JSON escapes would hide a text from a search.
        return "\n".join(_strings(list(agents.json_lines(output.encode()))))

    def trust_project(self):
        settings = {"projects": {str(self.project): {"hasTrustDialogAccepted": True}}}
        (Path.home() / ".claude.json").write_text(json.dumps(settings))

    def forbid_writes(self):
        self.options = ["--settings", json.dumps({"permissions": {"deny": ["Edit(*.md)"]}}), *self.options]

    def add_folder(self, folder):
        self.options = ["--add-dir", folder, *self.options]

    def steps_before(self, step):
        """Claude Code edits only a file that it read."""
        return [Call("Read", {"file_path": str(self.project / step.path)})] if isinstance(step, Edits) else []

    def translate(self, step):
        match step:
            case Writes(path, text):
                return Call("Write", {"file_path": str(self.project / path), "content": text})
            case Edits(path, old, new):
                return Call("Edit", {"file_path": str(self.project / path), "old_string": old, "new_string": new})
            case Runs(command, says):
                return Reply(says, [Call("Bash", {"command": command})])
            case Delegates(task):
                return Call("Agent", {"description": "Work", "prompt": task, "run_in_background": False})
        return step


def _strings(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in _strings(item)]
    return [value] if isinstance(value, str) else []
