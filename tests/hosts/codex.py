"""Drives the real `codex` against the scripted API."""

from evals.gates import agents
from tests.hosts.driving import USUAL, Edits, Runs, Writes
from tests.hosts.real_host import RealHost
from tests.support.patches import adding, patch_of, replacing
from tests.support.scripted_api import Call, Reply


class Codex(RealHost):
    host = "codex"
    abilities = USUAL | {"warn", "stop"}
    command_name = "$plainly"
    shows_warnings = False  # Only its terminal does, and not `codex exec`.

    def __init__(self, project):
        super().__init__(project, "codex")
        self.prepare(agents.Codex(), "gpt-5.5")
        # The sandbox makes `.git` read-only, and a container often cannot start it. The script is the only model.
        self.options = ["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"]
        self._resume = []

    def converse(self, prompt):
        shown = self.run("exec", *self.options, *self._resume, prompt)
        self._resume = ["resume", "--last"]
        return shown

    def command(self, arguments, *script):
        if not self._resume:  # `resume --last` does not find a session whose only prompt was blocked.
            self.turn("Hello.")
        return super().command(arguments, *script)

    def trust_project(self):
        self.options.append("--trust")

    def translate(self, step):
        match step:
            case Writes(path, text):
                return Call("apply_patch", patch_of(adding(path, text)))
            case Edits(path, old, new):
                return Call("apply_patch", patch_of(replacing(path, old, new)))
            case Runs(command, says):
                return Reply(says, [Call("exec_command", {"cmd": command, "login": False})])
        return step
