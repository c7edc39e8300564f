"""Drives the real `claude` against the scripted API."""

import json
import subprocess
import uuid
from contextlib import ExitStack

from tests.hosts.driving import Driver, Edits, Runs, Turn, Writes
from tests.support.command import require_program
from tests.support.scripted_api import Call, Reply, ScriptedApi, claude_environment


class ClaudeCode(Driver):
    host = "claude-code"
    abilities = frozenset(
        {"write", "commit", "repair", "warn", "permissions", "card", "feedback", "hold", "command", "explain"}
    )

    def __init__(self, project):
        super().__init__(project)
        self.program = require_program("claude")
        self.options = ["--allowedTools", "Write,Edit,Bash,Read,Agent"]
        self._stack = ExitStack()
        self.api = self._stack.enter_context(ScriptedApi())
        self._session = ["--session-id", str(uuid.uuid4())]

    def turn(self, prompt, *script, rewrites=()):
        steps = [pair for step in script or ["Done."] for pair in self._steps(step)]
        told, asked, waiting = [], [], list(rewrites)

        def answer(request):
            if "<passage" in request.user:
                asked.append(request.user)
                return waiting.pop(0) if len(waiting) > 1 else waiting[0]
            step, is_scripted = steps.pop(0) if len(steps) > 1 else steps[0]
            told.extend([request.text] * is_scripted)
            return step

        self.api.play(answer)
        shown = self.claude(
            "-p",
            prompt,
            *self._session,
            "--output-format",
            "stream-json",
            "--verbose",
            "--include-partial-messages",
            *self.options,
        )
        self._session[0] = "--resume"
        # JSON escapes would hide a text from a search.
        return Turn("\n".join(_strings([json.loads(line) for line in shown.splitlines()])), told, asked)

    def command(self, arguments, *script):
        return self.turn(f"/plainly {arguments}", *script)

    def forbid_writes(self):
        self.options = ["--settings", json.dumps({"permissions": {"deny": ["Edit(*.md)"]}}), *self.options]

    def close(self):
        self._stack.close()

    def claude(self, *arguments):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.project,
            env=claude_environment(self.api, **self.variables),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=180,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def _steps(self, step):
        """Each answer of the API, and whether it is the step itself. Claude Code edits only a file that it read."""
        match step:
            case Writes(path, text):
                return [(Call("Write", {"file_path": str(self.project / path), "content": text}), True)]
            case Edits(path, old, new):
                file = {"file_path": str(self.project / path)}
                return [
                    (Call("Read", file), False),
                    (Call("Edit", {**file, "old_string": old, "new_string": new}), True),
                ]
            case Runs(command, says):
                return [(Reply(says, [Call("Bash", {"command": command})]), True)]
        return [(step, True)]


def _strings(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in _strings(item)]
    return [value] if isinstance(value, str) else []
