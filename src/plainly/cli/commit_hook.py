"""What `plainly lint --commit-hook` does differently from another run."""

from pathlib import Path

import click

from plainly.cli.inputs import Inputs
from plainly.cli.output.messages import tell
from plainly.cli.output.text import one_line
from plainly.project.collection import STDIN, Collected, Skipped
from plainly.project.git import Repository
from plainly.project.source import Source


class CommitHook:
    def __init__(self, inputs: Inputs) -> None:
        from plainly.project.pending_message import PendingMessage  # Only a hook pays for the import of psutil.

        if len(inputs.scope.paths) != 1 or STDIN in inputs.scope.paths:
            raise click.UsageError("--commit-hook needs one path: the file that git gives to a commit-msg hook.")
        self._inputs = inputs
        self._name = inputs.scope.paths[0]
        self._message = PendingMessage(Repository(Path.cwd()), Path(self._name))

    def collect(self) -> Collected:
        config = self._inputs.load(Path.cwd(), None)
        if self._message.is_merge:  # Git writes that message, and can copy the subjects of old commits into it.
            return Collected(config, skipped=[Skipped(self._name, "merge")])
        settings = config.for_path(Path(self._name).resolve())
        return Collected(config, [Source(self._name, None, self._message.text, "stored-message", settings)])

    def offer_another_try(self) -> None:
        if self._message.drop_template():
            options = f"--edit --file '{one_line(self._name)}'{' --cleanup=scissors' * self._message.has_marked_line}"
            tell(f"The commit stopped. To correct your message, commit again with: {options}")
            tell("To skip the check, add --no-verify.")
