"""`plainly guard`."""

import json
import sys
from pathlib import Path

import click

from plainly.cli.main import CLEAN, FINDINGS
from plainly.cli.output.messages import counted, tell
from plainly.cli.output.text import one_line, show
from plainly.cli.rewriting import delivery
from plainly.cli.settings_options import ConfigLoader
from plainly.errors import PlainlyError
from plainly.files import read_stream, read_text
from plainly.meaning.documents.comparison import Difference, compare_versions
from plainly.oracle.document import Document, read_document
from plainly.oracle.formats import DATA_FILE, KINDS, reason_to_skip
from plainly.settings.prose import Check

_PATH = click.Path(allow_dash=True, readable=False)


@click.command("guard")
@click.argument("old", type=_PATH)
@click.argument("new", type=_PATH)
@click.option("--kind", type=click.Choice(KINDS), metavar="KIND", help=f"Force a format: {', '.join(KINDS)}.")
@delivery.format_option
def command(old: str, new: str, kind: str | None, output: str) -> int:
    """Check that NEW says what OLD said, passage by passage. One of them can be -, for standard input.

    \b
    For the last commit of a file:
      git show HEAD:README.md | plainly guard - README.md
    """
    if old == new == "-":
        raise PlainlyError("Only one of the two versions can come from standard input.")
    # One format for both, because a copy such as README.md.orig has no useful extension.
    name = old if new == "-" else new
    if kind is None and (reason := reason_to_skip(name)):
        if reason == DATA_FILE:
            raise PlainlyError(f"{name}: this is a data file, and it has no prose. Use --kind to force a format.")
        kind = "text"  # A comparison changes nothing, so it is safe to read other markup as plain text.
    load, file = ConfigLoader(None, {}), Path(name).absolute()
    config = load()
    settings = (config if file.is_relative_to(config.root) else load(file.parent)).for_path(file)
    differences = compare_versions(_read(old, name, kind), _read(new, name, kind), settings)
    breaches = [
        {**_place(one), "kind": breach.kind, "message": breach.message}
        for one in differences
        for breach in one.comparison.breaches
    ]
    if output == "json":
        reviews = [{**_place(one), "message": text} for one in differences for text in one.comparison.to_review]
        summary = {"changed": len(differences), "breaches": len(breaches)}
        click.echo(json.dumps({"breaches": breaches, "to_review": reviews, "summary": summary}))
    else:
        for one in differences:
            place = f"{new}:{one.new_line}" if one.new_line else f"{old}:{one.old_line}"
            lines = [f"{breach.kind}: {breach}" for breach in one.comparison.breaches]
            for line in [*lines, *(f"to review: {text}" for text in one.comparison.to_review)]:
                show(one_line(f"{place}: {line}"))
        total = "1 breach" if len(breaches) == 1 else f"{len(breaches)} breaches"
        tell(f"{total} in {counted(len(differences), 'changed passage')}.")
    return FINDINGS if breaches else CLEAN


def _read(path: str, name: str, kind: str | None) -> Document:
    text = read_stream(sys.stdin.buffer, "standard input") if path == "-" else read_text(Path(path))
    return read_document(text, name, kind, Check())


def _place(difference: Difference) -> dict[str, int | None]:
    return {"old_line": difference.old_line, "new_line": difference.new_line}
