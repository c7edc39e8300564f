"""`plainly start`."""

import click

from plainly.cli.inputs import Inputs, input_options
from plainly.cli.loop_options import loop_options
from plainly.cli.packet import PacketPrinter, packet_options, session_option
from plainly.cli.vale_option import tell_conflicts
from plainly.rewrite_loop.sessions import actions


@click.command("start")
@session_option
@packet_options
@loop_options
@input_options
def command(
    inputs: Inputs, name: str, print_packet: PacketPrinter, loop_flags: dict[str, object], all_passages: bool
) -> int:
    """Open a session on files and folders, or on standard input (-), and print its packet.

    Your agent does the writing. plainly holds the state and the cap, calls no model and changes no file.
    """
    collected = inputs.collect(loop_flags | actions.REQUIRED_SETTINGS)
    actions.require_sources(collected)
    if len(collected.sources) > 1 and any(source.path is None for source in collected.sources):
        raise click.UsageError("Standard input needs a session of its own.")
    session = actions.start(name, collected.sources, all_passages=all_passages)
    tell_conflicts(finding for state in session.states for finding in state.findings)
    return print_packet(session)
