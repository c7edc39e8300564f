"""Prints the packet of a session, with the options that its commands share."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from plainly.cli.main import CLEAN, FINDINGS
from plainly.rewrite_loop.sessions.packet import packet_of
from plainly.rewrite_loop.sessions.store import Session
from plainly.rewrite_loop.sessions.worksheet import worksheet_of
from plainly.terminal import printable

session_option = click.option("--session", "name", metavar="NAME", default="default", help="Keeps two drafts apart.")

PacketPrinter = Callable[[Session], int]
"""It gives the exit code."""


def packet_options(command: Callable[..., int]) -> Callable[..., int]:
    """The command gets one argument, `print_packet`."""

    @click.option("--brief", is_flag=True, help='Leave out "text" and "findings" while they are of no use.')
    @click.option(
        "--format",
        "output",
        type=click.Choice(["json", "text"]),
        default="json",
        show_default=True,
        help="For an agent, text takes the fewest tokens.",
    )
    @wraps(command)
    def with_printer(*, brief: bool, output: str, **others: Any) -> int:
        def print_packet(session: Session) -> int:
            if output == "text":
                print_for_a_model(worksheet_of(session))
            else:
                click.echo(json.dumps(packet_of(session, brief=brief), indent=None if brief else 2))
            return CLEAN if session.clean else FINDINGS

        return command(print_packet=print_packet, **others)

    return with_printer


def print_for_a_model(text: str) -> None:
    click.echo(printable(text.replace("\r\n", "\n")).encode("utf-8"))
