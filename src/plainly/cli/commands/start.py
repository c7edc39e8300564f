"""`plainly start`."""

import click

from plainly.cli.inputs import Inputs, input_options
from plainly.cli.loop_options import loop_options
from plainly.cli.packet import brief_option, print_packet, session_option
from plainly.errors import PlainlyError
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.sessions import store as sessions


@click.command("start")
@session_option
@brief_option
@loop_options
@input_options
def command(inputs: Inputs, name: str, brief: bool, loop_flags: dict[str, object], all_passages: bool) -> int:
    """Open a session on one file, or on standard input (-), and print its packet.

    Your agent does the writing. plainly holds the state and the cap, runs no program and changes no file.
    """
    # `record` matches a whole text with the passages block by block, so each passage must be a block.
    collected = inputs.collect(loop_flags | {"rewrite.small-model": False})
    if collected.errors:
        raise PlainlyError(collected.errors[0])
    if not collected.sources and len(collected.skipped) == 1:
        raise PlainlyError(f"{collected.skipped[0].path}: plainly skips this file ({collected.skipped[0].reason}).")
    if len(collected.sources) != 1:
        raise click.UsageError("A session has one text. Name one file, or - for standard input.")
    source = collected.sources[0]
    file = str(source.path.absolute()) if source.path else None
    with sessions.locked(name):
        if (earlier := sessions.find(name)) and earlier.file != file and earlier.state.phase == "reworking":
            raise PlainlyError(
                f'The session "{name}" is at work on {earlier.file or "standard input"}. '
                f"Choose another name, or run `plainly session drop {name}`."
            )
        state = referee.start(
            source.text, source.name, source.settings, kind=source.kind, choose=source.choose, all_passages=all_passages
        )
        session = sessions.Session(name, file, state)
        sessions.save(session)
    return print_packet(session, brief=brief)
