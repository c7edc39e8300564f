"""Hands a new text to the user: as a diff, or on standard output."""

import json
import sys
from collections.abc import Mapping, Sequence

import click

from plainly.cli.output.messages import counted, tell
from plainly.cli.output.summary import skipped_lines
from plainly.cli.output.text import one_line, show
from plainly.diffs import unified_diff
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.rewrite_loop.run.result_json import left_out_json

write_option = click.option("--write", "-w", is_flag=True, help="Apply the changes to the files.")
result_format_option = click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "rdjson"]),
    default="text",
    help="The default is text. rdjson has suggested changes for reviewdog.",
)


def show_result(source: Source, text: str) -> None:
    """Standard output gets only the diff, or only the new text, so that it can go into a pipe."""
    if source.path is not None:
        if diff := unified_diff(source.name, source.text, text, click.style):
            show(diff)
    elif sys.stdout.isatty():
        show("\n".join(map(one_line, text.splitlines())))
    else:
        click.echo(text.encode("utf-8"), nl=False)


def print_json(collected: Collected, fields: Mapping[str, object]) -> None:
    click.echo(json.dumps({**fields, **left_out_json(collected)}, indent=2))


def tell_fate(collected: Collected, changed: Sequence[Source], written: int, *, is_preview: bool) -> None:
    """Say what became of the files."""
    for line in skipped_lines(collected):
        tell(line)
    if any(source.baseline for source in collected.sources):
        tell("The findings in the baseline stay as they are. To repair them too, add --no-baseline.")
    if written:
        tell(f"Wrote {counted(written, 'file')}.")
    elif is_preview and any(source.path for source in changed):
        tell("This is a preview. Run the same command with --write to apply this diff.")
