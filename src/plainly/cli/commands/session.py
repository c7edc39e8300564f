"""`plainly session`."""

import json

import click

from plainly.cli.format_option import format_option
from plainly.cli.inputs import read_input
from plainly.cli.main import CLEAN, ERROR
from plainly.cli.output.messages import counted, tell
from plainly.cli.output.text import one_line, show
from plainly.cli.packet import PacketPrinter, packet_options, print_for_a_model
from plainly.diffs import unified_diff
from plainly.errors import PlainlyError
from plainly.rewrite_loop.referee.pairs import awaiting_review
from plainly.rewrite_loop.sessions import actions
from plainly.rewrite_loop.sessions import store as sessions
from plainly.rewrite_loop.sessions.packet import overview_of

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
    lines = (line.format(**row) + (f" ({row['files']} files)" if row["files"] != 1 else "") for row in rows)
    show("\n".join(map(one_line, lines)) or "There are no sessions.")


@command.command("show")
@_name_argument
@packet_options
@click.option("--diff", is_flag=True, help="Show the changes so far, in place of the packet.")
def show_session(name: str, print_packet: PacketPrinter, diff: bool) -> int:
    """Print the packet of a session. That uses no attempt."""
    session = sessions.load(name)
    if diff:
        diffs = (unified_diff(state.path, state.original, state.text, click.style) for state in session.states)
        show("\n".join(filter(None, diffs)) or "There are no changes.")
    else:
        print_packet(session)
    return CLEAN


@command.command("review")
@_name_argument
@click.option(
    "--answer",
    type=click.Path(allow_dash=True, readable=False),
    help="Take the answer of the reader from this file, or - for standard input, and print the new packet.",
)
@packet_options
def review_session(name: str, answer: str | None, print_packet: PacketPrinter) -> int:
    """Print the prompt for a fresh reader of the rewrites. A passage that the reader refuses opens again."""
    if answer is not None:
        session = actions.record_review(name, read_input(answer))
        if waiting := sum(len(awaiting_review(state)) for state in session.states):
            tell(f"No verdict yet on {counted(waiting, 'passage')}. `plainly session review {name}` has a new prompt.")
        return print_packet(session)
    if prompt := actions.review_prompt(name):
        print_for_a_model(prompt)
    else:
        tell("No passage awaits a review.")
    return CLEAN


@command.command("apply")
@_name_argument
def apply_session(name: str) -> int:
    """Write the best version to each source file, unless that file changed since `start`."""
    errors: list[str] = []
    for file, changed in actions.apply(name, errors):
        show(f"Wrote {one_line(str(file))}." if changed else f"{one_line(str(file))} has this text already.")
    for message in errors:
        tell(f"plainly: {one_line(message)}")
    return ERROR if errors else CLEAN


@command.command("drop")
@_name_argument
def drop_session(name: str) -> None:
    """Delete a session."""
    actions.drop(name)
    show(f'Dropped the session "{name}".')
