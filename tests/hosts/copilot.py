"""Drives the real `copilot` against the scripted API."""

import os
import subprocess
import uuid
from contextlib import ExitStack
from pathlib import Path

from tests.hosts.driving import Driver, Edits, Runs, Turn, Writes
from tests.support.command import bare_environment, require_program
from tests.support.scripted_api import DUMMY_KEY, Call, Reply, ScriptedApi


class Copilot(Driver):
    host = "copilot"
    abilities = frozenset(
        {"write", "commit", "repair", "warn", "permissions", "card", "feedback", "stop", "command", "explain"}
    )

    def __init__(self, project):
        super().__init__(project)
        self.program = require_program("copilot")
        self.options = ["--allow-all-tools"]
        self._stack = ExitStack()
        self.api = self._stack.enter_context(ScriptedApi())
        self._session = f"--session-id={uuid.uuid4()}"
        self.variables = {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": self.api.openai_url,
            "COPILOT_PROVIDER_API_KEY": DUMMY_KEY,
            "COPILOT_MODEL": "claude-sonnet-4.5",  # This name gets the tools `create` and `edit`.
        }
        # The program unpacks itself into each new home, so the tests of one run share that folder.
        unpacked, link = project.parent / "copilot-cache", Path(os.environ["HOME"], ".cache", "copilot")
        unpacked.mkdir(exist_ok=True)
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(unpacked)

    def turn(self, prompt, *script, rewrites=()):
        first = len(self.api.requests)
        self.api.play([self._step(step) for step in script or ["Done."]])
        done = subprocess.run(
            [self.program, "-p", prompt, self._session, *self.options],
            cwd=self.project,
            env=bare_environment(**self.variables),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=180,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return Turn(done.stdout, [request.text for request in self.api.requests[first:]], [])

    def command(self, arguments, *script):
        return self.turn(f"$plainly {arguments}", *script)

    def forbid_writes(self):
        self.options = [f"--allow-tool=write({self.project / 'c.txt'})"]

    def close(self):
        self._stack.close()

    def _step(self, step):
        match step:
            case Writes(path, text):
                return Call("create", {"path": str(self.project / path), "file_text": text})
            case Edits(path, old, new):
                return Call("edit", {"path": str(self.project / path), "old_str": old, "new_str": new})
            case Runs(command, says):
                return Reply(says, [Call("bash", {"command": command, "description": "Run it"})])
        return step
