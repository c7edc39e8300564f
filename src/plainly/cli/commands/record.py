"""`plainly record`."""

import click

from plainly.cli.inputs import read_input
from plainly.cli.packet import PacketPrinter, packet_options, session_option
from plainly.rewrite_loop.sessions import actions


@click.command("record")
@click.argument("path", default="-", type=click.Path(allow_dash=True, readable=False))
@session_option
@packet_options
def command(path: str, name: str, print_packet: PacketPrinter) -> int:
    """Judge one attempt, and print the new packet.

    PATH holds {"passages": {"ID": "text"}, "leave": [{"id": "ID", "words": "should", "why": "reason"}]}, the same in
    tags, or the whole new text. The default is standard input.
    """
    return print_packet(actions.record(name, read_input(path)))
