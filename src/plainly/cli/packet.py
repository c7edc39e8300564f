"""Prints the packet of a session, with the options that its commands share."""

import json

import click

from plainly.cli.main import CLEAN, FINDINGS
from plainly.rewrite_loop.sessions.packet import packet_of
from plainly.rewrite_loop.sessions.store import Session

session_option = click.option("--session", "name", metavar="NAME", default="default", help="Keeps two drafts apart.")
brief_option = click.option(
    "--brief", is_flag=True, help='Leave out "text" and "findings" while they are of no use, to save tokens.'
)


def print_packet(session: Session, *, brief: bool) -> int:
    """Give the exit code."""
    click.echo(json.dumps(packet_of(session, brief=brief), indent=None if brief else 2))
    return CLEAN if session.state.clean else FINDINGS
