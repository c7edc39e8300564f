"""Lets the user accept or reject each changed passage, like `git add -p`."""

from collections.abc import Iterator

import click

from plainly.cli.output.messages import tell
from plainly.cli.output.text import one_line
from plainly.diffs import changed_lines
from plainly.oracle.finding import Edit, apply_edits
from plainly.rewrite_loop.referee.steps import settle
from plainly.rewrite_loop.run.block_changes import BlockChange, changes_of
from plainly.rewrite_loop.run.files import Run

_ANSWERS = {
    "y": "apply this change",
    "n": "leave this passage as it was",
    "a": "apply this change and the rest in this file",
    "d": "leave this passage and the rest in this file",
    "q": "stop, and apply only the changes that you accepted",
}


def choose_changes(run: Run) -> None:
    answer = ""
    for job in run.jobs:
        changes = changes_of(job.state)
        edits: list[Edit] = []
        answer = "q" if answer == "q" else ""
        for number, change in enumerate(changes, 1):
            if answer not in ("a", "d", "q"):
                tell("\n".join(_question(job.source.name, change)))
                answer = _ask(f"({number}/{len(changes)}) Apply this change")
            edits += [change.edit] if answer in ("y", "a") else []
        if len(edits) < len(changes):
            job.state = settle(job.state, apply_edits(job.state.original, edits))


def _question(name: str, change: BlockChange) -> Iterator[str]:
    yield click.style(f"\n{one_line(name)}:{change.line}", bold=True)
    yield changed_lines(change.old, change.edit.text, click.style)
    for message in change.to_review:
        yield click.style(f"Review: {one_line(message)}", fg="yellow")
    for reason in change.no_review:
        yield click.style(f"It had no review. {one_line(reason)}", fg="yellow")


def _ask(question: str) -> str:
    while True:
        answer: str = click.prompt(f"{question} [{','.join(_ANSWERS)},?]?", prompt_suffix=" ", err=True)
        if (letter := answer.strip().lower()[:1]) in _ANSWERS:
            return letter
        tell("\n".join(f"{key} - {meaning}" for key, meaning in _ANSWERS.items()))
