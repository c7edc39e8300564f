"""`plainly guard`."""

import json
from pathlib import Path

import click

from plainly.cli.budget_options import budget_options
from plainly.cli.inputs import read_input
from plainly.cli.judge_options import judge_options
from plainly.cli.main import CLEAN, FINDINGS
from plainly.cli.output.judging import spending, tell_judges, tell_unreviewed
from plainly.cli.output.messages import counted, tell
from plainly.cli.output.text import one_line, show
from plainly.cli.rewriting import delivery
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import model_options
from plainly.errors import PlainlyError
from plainly.meaning.documents.comparison import Difference
from plainly.oracle.formats import KINDS
from plainly.rewrite_loop.run.budget import Budget
from plainly.rewrite_loop.run.guarding import (
    JudgedVersions,
    compare_texts,
    guard_json,
    judge_differences,
    kind_to_compare,
    settings_of_file,
)
from plainly.rewrite_loop.run.judge_choice import choose_judge, wanted_judges
from plainly.rewrite_loop.writers import stop_all
from plainly.writer_protocol import WriterError

_PATH = click.Path(allow_dash=True, readable=False)


@click.command("guard")
@click.argument("old", type=_PATH)
@click.argument("new", type=_PATH)
@click.option("--kind", type=click.Choice(KINDS), metavar="KIND", help=f"Force a format: {', '.join(KINDS)}.")
@delivery.format_option
@judge_options
@model_options
@budget_options
@settings_options
def command(
    *,
    old: str,
    new: str,
    kind: str | None,
    output: str,
    judge_flags: dict[str, object],
    writer_flags: dict[str, object],
    budget: Budget,
    load: ConfigLoader,
) -> int:
    """Check that NEW says what OLD said, passage by passage. One of them can be -, for standard input.

    With --review, a model reads each changed passage too. The options of the writer choose that model.

    \b
    For the last commit of a file:
      git show HEAD:README.md | plainly guard - README.md
    """
    if old == new == "-":
        raise PlainlyError("Only one of the two versions can come from standard input.")
    # One format for both, because a copy such as README.md.orig has no useful extension.
    name = old if new == "-" else new
    kind = kind_to_compare(name, kind)
    settings = settings_of_file(Path(name), lambda folder: load(folder, writer_flags | judge_flags))
    if writer_flags and settings.review.enabled is None:
        raise click.UsageError("The options of the writer choose the model of the review. Add --review.")
    differences = compare_texts(read_input(old), read_input(new), name, kind, settings)
    judge, labels = choose_judge(settings, None, budget), wanted_judges(settings, None)
    tell_judges(labels)
    try:
        judged = judge_differences(differences, judge)
    finally:
        budget.cancel()
        stop_all()
    if output == "json":
        click.echo(json.dumps(guard_json(judged, labels)))
    else:
        _print(judged, old, new)
    # A failed review leaves the verdict of the guard. A local model that cannot load is a fault of the settings.
    if (error := judged.opinions.error) and not isinstance(error, WriterError):
        raise error
    return FINDINGS if any(one.breaches for one in judged.differences) else CLEAN


def _print(judged: JudgedVersions, old: str, new: str) -> None:
    def place(difference: Difference) -> str:
        return f"{new}:{difference.new_line}" if difference.new_line else f"{old}:{difference.old_line}"

    for difference, breaches, _ in judged.differences:
        lines = [f"{breach.kind}: {breach}" for breach in breaches]
        for line in [*lines, *(f"to review: {text}" for text in difference.comparison.to_review)]:
            show(one_line(f"{place(difference)}: {line}"))
    tell_unreviewed((place(one.difference), one.no_review) for one in judged.differences if one.no_review)
    count = sum(len(one.breaches) for one in judged.differences)
    total = "1 breach" if count == 1 else f"{count} breaches"
    changed = counted(len(judged.differences), "changed passage")
    tell(f"{total} in {changed}. {spending(judged.opinions.usage)}".rstrip())
