"""What the scenarios ask of a host. A driver turns these steps into the tool calls or the events of its host."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.support.command import bare_environment, plainly_program

USUAL = frozenset({"write", "commit", "card", "feedback", "command", "explain"})


@dataclass(frozen=True)
class Writes:
    path: str  # In the project.
    text: str


@dataclass(frozen=True)
class Edits:
    path: str
    old: str
    new: str


@dataclass(frozen=True)
class Runs:
    command: str
    says: str = ""  # Text that comes with the tool call.


@dataclass(frozen=True)
class Delegates:
    """The next steps of the script, up to a reply, are those of a subagent."""

    task: str


@dataclass(frozen=True)
class Turn:
    shown: str  # All that the user saw.
    told: list[str]  # For each step of the script that the model reached: all that it read before that step.
    asked: list[str]  # The prompts of a hold.


class Driver:
    """One session of one host, in `project`. A plain string in a script is a reply that ends the turn."""

    host: str  # As `plainly install` knows it.
    # Of those in `USUAL`, and: repair, warn, notice, permissions, hold, stop, subagent.
    abilities: frozenset[str]
    command_name = "/plainly"
    shows_warnings = True

    def __init__(self, project: Path):
        self.project = project
        self.variables = {}  # For the host and its hooks.

    def turn(self, prompt, *script, rewrites=()) -> Turn:
        """Send a prompt. The last step of the script repeats, and so does the last of the `rewrites` for a hold."""
        raise NotImplementedError

    def command(self, arguments, *script) -> Turn:
        return self.turn(f"{self.command_name} {arguments}", *script)

    def trust_project(self):
        """Let the host load the hooks of the project."""

    def add_folder(self, folder):
        """Let the agent work in a folder outside the project."""

    def forbid_writes(self):
        """Make a permission rule of the user deny each write."""
        raise NotImplementedError

    def close(self):
        """Release what the driver opened."""

    def plainly(self, *arguments):
        outcome = plainly_program(*arguments, **self.variables)
        assert outcome.code == 0, outcome.err
        return outcome.out

    def decisions(self):
        """How many each gate made."""
        gates = json.loads(self.plainly("observe", "stats", "--format", "json"))["gates"]
        return {gate["gate"]: gate["decisions"] for gate in gates}

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.project, env=bare_environment(), capture_output=True)
        return done.stdout.decode()

    def file(self, name):
        path = self.project / name
        return path.read_text() if path.exists() else None
