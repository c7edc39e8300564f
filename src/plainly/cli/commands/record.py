"""`plainly record`."""

import click

from plainly.cli.inputs import read_input
from plainly.cli.packet import brief_option, print_packet, session_option
from plainly.rewrite_loop.sessions import actions


@click.command("record")
@click.argument("path", default="-", type=click.Path(allow_dash=True, readable=False))
@session_option
@brief_option
def command(path: str, name: str, brief: bool) -> int:
    """Judge one attempt, and print the new packet.

    PATH holds {"passages": {"ID": "text"}}, or the whole new text. The default is standard input.
    """
    return print_packet(actions.record(name, read_input(path)), brief=brief)
