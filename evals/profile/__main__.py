"""The command line of the profile eval."""

from collections import Counter
from pathlib import Path

import click
import msgspec

from evals.arms.options import choose_model, load_settings
from evals.common import DATA
from evals.common.command import FILE, results_option, run_command, show_report
from evals.common.intervals import wilson
from evals.common.records import read_inputs
from evals.common.store import ResultStore
from evals.common.tables import markdown_table
from evals.profile.reader import Verdict, read
from evals.profile.sample import Case, draw, errors_in
from plainly import lint
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import model_options
from plainly.concurrency import concurrently
from plainly.files import write_text

_CASES_FOR_A_READER = 50
_READERS_AT_ONCE = 8


class Label(msgspec.Struct):
    """It holds no text of the page."""

    rule: str
    verdict: Verdict


class Slop(msgspec.Struct):
    id: str
    kind: str
    text: str


@click.group()
def command() -> None:
    """Measure a profile. Choose it with --profile."""


@command.command("read")
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--size", type=click.IntRange(min=1), default=150, show_default=True, help="How many errors to draw.")
@click.option("--for-each-rule", is_flag=True, help="Draw that many errors of each rule.")
@results_option("profile")
@model_options
@settings_options
def read_command(
    folders: tuple[Path, ...],
    size: int,
    for_each_rule: bool,
    folder: Path,
    writer_flags: dict[str, object],
    load: ConfigLoader,
) -> None:
    """Have a writer, as the reader, judge a random sample of the errors in FOLDERS. It keeps each verdict."""
    reader = choose_model(load_settings(load, writer_flags), "This eval")
    labels = ResultStore(folder / "labels.jsonl", Label, reader.name, reader.setup)
    errors = errors_in(folders, load())
    cases = draw(errors, size, for_each_rule=for_each_rule)

    def label(sheet: list[Case]) -> None:
        for case, verdict in zip(sheet, read(sheet, reader.writer), strict=True):
            labels.add(case.key, Label(case.finding.rule, verdict))

    new = [case for case in cases if case.key not in labels]
    sheets = [new[start : start + _CASES_FOR_A_READER] for start in range(0, len(new), _CASES_FOR_A_READER)]
    concurrently(label, sheets, _READERS_AT_ONCE)
    drawn = [labels.results[case.key] for case in cases]
    rules = [rule for rule, _ in Counter(one.rule for one in drawn).most_common()]
    rows = [_row("All", drawn), *(_row(rule, [one for one in drawn if one.rule == rule]) for rule in rules)]
    table = markdown_table(["Rule", "Read", "Useful", "Unwanted", "Wrong"], rows)
    text = f"{table}\n\nThe sample is from {len(errors):,} errors. {labels.origin}\n"
    write_text(folder / "report.md", text)
    show_report(text)


def _row(name: str, labels: list[Label]) -> list[object]:
    counts = Counter(label.verdict for label in labels)
    return [name, len(labels), *(_share(counts[one], len(labels)) for one in ("useful", "unwanted", "wrong"))]


def _share(hits: int, total: int) -> str:
    return f"{hits}: {wilson(hits, total).show('.0%')}"


@command.command()
@click.option("--data", type=FILE, default=DATA / "slop.jsonl", help="Rows with `id`, `kind` and `text`.")
@click.option("--misses", is_flag=True, help="Show each text that has no error.")
@settings_options
def slop(data: Path, misses: bool, load: ConfigLoader) -> None:
    """Count the slop sentences that get a finding."""
    rows, settings = read_inputs(data, Slop), load().settings
    levels = {row.id: {finding.severity for finding in lint(row.text, settings=settings)} for row in rows}

    def counted(name: str, some: list[Slop]) -> list[object]:
        errors, findings = sum("error" in levels[row.id] for row in some), sum(bool(levels[row.id]) for row in some)
        return [name, len(some), _share(errors, len(some)), _share(findings, len(some))]

    kinds = [counted(kind, [row for row in rows if row.kind == kind]) for kind in sorted({row.kind for row in rows})]
    table = markdown_table(["Kind", "Texts", "With an error", "With any finding"], [counted("All", rows), *kinds])
    missed = [f"{row.kind}: {row.text}" for row in rows if misses and "error" not in levels[row.id]]
    show_report("\n".join([*missed, table]))


if __name__ == "__main__":
    run_command(command)
