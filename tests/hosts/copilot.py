"""Drives the real `copilot` against the scripted API."""

import uuid
from pathlib import Path

from tests.hosts.driving import USUAL, Delegates, Edits, Runs, Writes
from tests.hosts.real_host import RealHost
from tests.support.scripted_api import DUMMY_KEY, Call, Reply


class Copilot(RealHost):
    host = "copilot"
    abilities = USUAL | {"repair", "warn", "notice", "permissions", "stop", "subagent"}
    command_name = "$plainly"

    def __init__(self, project):
        super().__init__(project, "copilot")
        self.options = ["--allow-all-tools"]
        self._session = f"--session-id={uuid.uuid4()}"
        self.variables = {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": self.api.openai_url,
            "COPILOT_PROVIDER_API_KEY": DUMMY_KEY,
            "COPILOT_MODEL": "claude-sonnet-4.5",  # This name gets the tools `create` and `edit`.
        }
        # The program unpacks itself into each new home, so the tests of one run share that folder.
        unpacked, link = project.parent / "copilot-cache", Path.home() / ".cache/copilot"
        unpacked.mkdir(exist_ok=True)
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(unpacked)

    def converse(self, prompt):
        return self.run("-p", prompt, self._session, *self.options)

    def trust_project(self):
        self.variables["COPILOT_ALLOW_ALL"] = "true"

    def forbid_writes(self):
        self.options = [f"--allow-tool=write({self.project / 'c.txt'})"]

    def add_folder(self, folder):
        self.options = ["--add-dir", folder, *self.options]

    def translate(self, step):
        match step:
            case Writes(path, text):
                return Call("create", {"path": str(self.project / path), "file_text": text})
            case Edits(path, old, new):
                return Call("edit", {"path": str(self.project / path), "old_str": old, "new_str": new})
            case Runs(command, says):
                return Reply(says, [Call("bash", {"command": command, "description": "Run it"})])
            case Delegates(task):
                return Call(
                    "task",
                    {
                        "description": "Work",
                        "prompt": task,
                        "agent_type": "general-purpose",
                        "name": "one",
                        "mode": "sync",
                    },
                )
        return step
