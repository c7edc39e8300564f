"""What the command lines of the evals share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from evals.common import RESULTS
from plainly.errors import PlainlyError
from plainly.terminal import printable

Command = TypeVar("Command", bound=Callable[..., None])

FILE = click.Path(dir_okay=False, path_type=Path)


def results_option(name: str) -> Callable[[Command], Command]:
    kind = click.Path(file_okay=False, path_type=Path)
    text = f"The folder of the raw results and the report. The default is evals/results/{name}."
    return click.option("--results", "folder", type=kind, default=RESULTS / name, help=text)


def show_report(report: str) -> None:
    click.echo("\n".join(map(printable, report.rstrip().split("\n"))))


def run_command(command: click.Command) -> None:
    """A failure gets one message and exit code 2."""
    try:
        command.main(max_content_width=100)
    except PlainlyError as error:
        print(f"evals: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
