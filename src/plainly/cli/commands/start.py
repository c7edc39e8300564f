"""`plainly start`."""

import click

from plainly.cli.inputs import Inputs, input_options
from plainly.cli.loop_options import loop_options
from plainly.cli.packet import brief_option, print_packet, session_option
from plainly.errors import PlainlyError
from plainly.rewrite_loop.sessions import actions


@click.command("start")
@session_option
@brief_option
@loop_options
@input_options
def command(inputs: Inputs, name: str, brief: bool, loop_flags: dict[str, object], all_passages: bool) -> int:
    """Open a session on one file, or on standard input (-), and print its packet.

    Your agent does the writing. plainly holds the state and the cap, runs no program and changes no file.
    """
    collected = inputs.collect(loop_flags | actions.REQUIRED_SETTINGS)
    if collected.errors:
        raise PlainlyError(collected.errors[0])
    if not collected.sources and len(collected.skipped) == 1:
        raise PlainlyError(f"{collected.skipped[0].path}: plainly skips this file ({collected.skipped[0].reason}).")
    if len(collected.sources) != 1:
        raise click.UsageError("A session has one text. Name one file, or - for standard input.")
    return print_packet(actions.start(name, collected.sources[0], all_passages=all_passages), brief=brief)
