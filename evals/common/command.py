"""Runs the command line of an eval."""

import sys

import click

from plainly.errors import PlainlyError
from plainly.terminal import printable


def run_command(command: click.Command) -> None:
    """A failure gets one message and exit code 2."""
    try:
        command.main(max_content_width=100)
    except PlainlyError as error:
        print(f"evals: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
