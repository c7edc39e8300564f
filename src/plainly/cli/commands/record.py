"""`plainly record`."""

import sys
from pathlib import Path

import click

from plainly.cli.packet import brief_option, print_packet, session_option
from plainly.errors import PlainlyError
from plainly.files import read_stream, read_text
from plainly.rewrite_loop.sessions import store as sessions
from plainly.rewrite_loop.sessions.submission import record_submission


@click.command("record")
@click.argument("path", default="-", type=click.Path(allow_dash=True, readable=False))
@session_option
@brief_option
def command(path: str, name: str, brief: bool) -> int:
    """Judge one attempt, and print the new packet.

    PATH holds {"passages": {"ID": "text"}}, or the whole new text. The default is standard input.
    """
    submission = read_stream(sys.stdin.buffer, "standard input") if path == "-" else read_text(Path(path))
    with sessions.locked(name):
        earlier = sessions.load(name)
        if earlier.state.phase != "reworking":
            raise PlainlyError(
                f'The session "{name}" is {earlier.state.phase}, so it takes no more attempts. '
                f"Run `plainly session show {name}` for the result."
            )
        session = sessions.Session(name, earlier.file, record_submission(earlier.state, submission))
        sessions.save(session)
    return print_packet(session, brief=brief)
