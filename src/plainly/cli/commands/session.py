"""`plainly session`."""

import json

import click

from plainly.cli.inputs import read_input
from plainly.cli.main import CLEAN
from plainly.cli.output.messages import tell
from plainly.cli.output.text import one_line, show
from plainly.cli.packet import brief_option, print_packet
from plainly.cli.rewriting.delivery import format_option
from plainly.cli.rewriting.diff import styled_diff
from plainly.errors import PlainlyError
from plainly.rewrite_loop.sessions import actions
from plainly.rewrite_loop.sessions import store as sessions
from plainly.rewrite_loop.sessions.packet import overview_of
from plainly.terminal import printable

_name_argument = click.argument("name", default="default")


@click.group("session")
def command() -> None:
    """List, show, review, apply or drop the sessions of `plainly start`."""


@command.command("list")
@format_option
def list_sessions(output: str) -> None:
    """List the sessions."""
    rows = []
    for name in sessions.names():
        try:
            rows.append(overview_of(sessions.load(name)))
        except PlainlyError as error:
            tell(f"plainly: {one_line(str(error))}")
    if output == "json":
        click.echo(json.dumps({"sessions": rows}, indent=2))
        return
    line = "{session:20} {phase:10} attempt {attempt} of {max_attempts}, {blocking_count} blocking  {path}"
    show("\n".join(one_line(line.format(**row)) for row in rows) or "There are no sessions.")


@command.command("show")
@_name_argument
@brief_option
@click.option("--diff", is_flag=True, help="Show the changes so far, in place of the packet.")
def show_session(name: str, brief: bool, diff: bool) -> None:
    """Print the packet of a session. That uses no attempt."""
    session = sessions.load(name)
    if diff:
        show(styled_diff(session.state.path, session.state.original, session.state.text) or "There are no changes.")
    else:
        print_packet(session, brief=brief)


@command.command("review")
@_name_argument
@click.option(
    "--answer",
    type=click.Path(allow_dash=True, readable=False),
    help="Take the answer of the reader from this file, or - for standard input, and print the new packet.",
)
@brief_option
def review_session(name: str, answer: str | None, brief: bool) -> int:
    """Print the prompt for a fresh reader of the rewrites. A passage that the reader refuses opens again."""
    if answer is not None:
        return print_packet(actions.record_review(name, read_input(answer)), brief=brief)
    if prompt := actions.review_prompt(name):
        click.echo(printable(prompt.replace("\r\n", "\n")).encode("utf-8"))
    else:
        tell("No passage awaits a review.")
    return CLEAN


@command.command("apply")
@_name_argument
def apply_session(name: str) -> None:
    """Write the best version to the source file, unless that file changed since `start`."""
    file, changed = actions.apply(name)
    show(f"Wrote {one_line(str(file))}." if changed else f"{one_line(str(file))} has this text already.")


@command.command("drop")
@_name_argument
def drop_session(name: str) -> None:
    """Delete a session."""
    actions.drop(name)
    show(f'Dropped the session "{name}".')
