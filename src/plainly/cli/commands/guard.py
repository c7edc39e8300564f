"""`plainly guard`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

import click

from plainly.cli.budget_options import budget_options
from plainly.cli.inputs import Inputs, kind_option, paths_and_base, read_input
from plainly.cli.judge_options import judge_options
from plainly.cli.main import CLEAN, FINDINGS
from plainly.cli.output.code_hosts import HOST_FORMATS, HostReport, print_for_host
from plainly.cli.output.guarded import as_findings, breach_count, changes_summary, passage_lines
from plainly.cli.output.judging import spending, tell_judges, tell_unreviewed
from plainly.cli.output.messages import counted, exit_code, tell
from plainly.cli.output.progress import described_progress
from plainly.cli.output.summary import skipped_lines
from plainly.cli.output.text import one_line, show
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import model_options
from plainly.errors import PlainlyError
from plainly.meaning.documents.comparison import Difference
from plainly.meaning.judges.protocol import Judge, Opinions
from plainly.project.collection import Collected, Scope
from plainly.rewrite_loop.run.budget import Budget
from plainly.rewrite_loop.run.guarding import (
    JudgedVersions,
    differences_between,
    guard_json,
    judge_differences,
    kind_to_compare,
    settings_of_file,
)
from plainly.rewrite_loop.run.guarding_changes import GuardedChanges, Policy, changes_json, guard_changes
from plainly.rewrite_loop.run.judge_choice import choose_judge, wanted_judges
from plainly.rewrite_loop.writers import stop_all
from plainly.settings import Settings
from plainly.writer_protocol import WriterError


@click.command("guard")
@click.argument(
    "paths", nargs=-1, metavar="OLD NEW | --diff [REF] [PATH]...", type=click.Path(allow_dash=True, readable=False)
)
@click.option(
    "--diff",
    is_flag=False,
    flag_value="",
    metavar="[REF]",
    help="Compare each changed file with its version in the merge base with REF. The default is the main branch.",
)
@click.option(
    "--policy",
    type=click.Choice(get_args(Policy)),
    help="What fails with --diff. protect (default): a change to what a passage said. "
    "strict: each breach, also new text. report: nothing.",
)
@kind_option
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", *HOST_FORMATS]),
    default="text",
    help="The default is text. The formats for a code host need --diff.",
)
@judge_options
@model_options
@budget_options
@settings_options
def command(
    *,
    paths: tuple[str, ...],
    diff: str | None,
    policy: Policy | None,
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
    For the prose that your branch changes:
      plainly guard --diff
    """
    flags = writer_flags | judge_flags
    if diff is not None:
        paths, diff = paths_and_base(paths, diff)
        collected = Inputs(Scope(paths, kind, diff=diff, baseline=False), load, vale=False).collect(flags)
        _check_review(collected.config.settings, writer_flags)
        return _guard_changes(collected, policy or "protect", output, budget)
    if len(paths) != 2:
        raise click.UsageError("Give two paths, OLD and NEW. To compare files with their versions in git, add --diff.")
    if policy or output in HOST_FORMATS:
        raise click.UsageError(f"{'--policy' if policy else f'--format {output}'} needs --diff.")
    old, new = paths
    if old == new == "-":
        raise PlainlyError("Only one of the two versions can come from standard input.")
    # One format for both, because a copy such as README.md.orig has no useful extension.
    name = old if new == "-" else new
    settings = settings_of_file(Path(name), lambda folder: load(folder, flags))
    _check_review(settings, writer_flags)
    texts = read_input(old), read_input(new)
    differences = differences_between(*texts, name, kind_to_compare(name, kind, texts), settings)
    with _judging(settings, budget) as judge:
        judged = judge_differences(differences, judge)
    if output == "json":
        click.echo(json.dumps(guard_json(judged, wanted_judges(settings, None))))
    else:
        _print(judged, old, new)
    _raise_fault_of_settings(judged.opinions)
    return FINDINGS if any(one.breaches for one in judged.differences) else CLEAN


def _check_review(settings: Settings, writer_flags: dict[str, object]) -> None:
    if writer_flags and settings.review.enabled is None:
        raise click.UsageError("The options of the writer choose the model of the review. Add --review.")


@contextmanager
def _judging(settings: Settings, budget: Budget) -> Iterator[Judge | None]:
    judge = choose_judge(settings, None, budget)
    tell_judges(wanted_judges(settings, None))
    try:
        yield judge
    finally:
        budget.cancel()
        stop_all()


def _raise_fault_of_settings(opinions: Opinions) -> None:
    """A failed review leaves the verdict of the guard. A local model that cannot load is a fault of the settings."""
    if opinions.error and not isinstance(opinions.error, WriterError):
        raise opinions.error


def _guard_changes(collected: Collected, policy: Policy, output: str, budget: Budget) -> int:
    settings = collected.config.settings
    with _judging(settings, budget) as judge, described_progress("Comparing", len(collected.sources)) as (_, advance):
        changes = guard_changes(collected, policy, judge, advance)
    if output == "json":
        click.echo(json.dumps(changes_json(changes, collected, wanted_judges(settings, None))))
    else:
        _print_changes(changes, collected, output)
    code = exit_code(collected, clean=not any(passage.breaches for passage in changes.passages))
    _raise_fault_of_settings(changes.opinions)
    return code


def _print_changes(changes: GuardedChanges, collected: Collected, output: str) -> None:
    if output == "text":
        for line in (line for passage in changes.passages for line in passage_lines(passage)):
            show(line)
    else:
        findings = list(as_findings(changes.passages))
        print_for_host(output, HostReport("guard", findings, range(len(findings)), collected.errors, {}))
    tell_unreviewed((f"{one.path}:{one.line}", one.no_review) for one in changes.passages if one.no_review)
    for line in (*changes_summary(changes), *skipped_lines(collected)):
        tell(line)


def _print(judged: JudgedVersions, old: str, new: str) -> None:
    def place(difference: Difference) -> str:
        return f"{new}:{difference.new_line}" if difference.new_line else f"{old}:{difference.old_line}"

    for difference, breaches, _ in judged.differences:
        lines = [f"{breach.kind}: {breach}" for breach in breaches]
        for line in [*lines, *(f"to review: {text}" for text in difference.comparison.to_review)]:
            show(one_line(f"{place(difference)}: {line}"))
    tell_unreviewed((place(one.difference), one.no_review) for one in judged.differences if one.no_review)
    total = breach_count(sum(len(one.breaches) for one in judged.differences))
    changed = counted(len(judged.differences), "changed passage")
    tell(f"{total} in {changed}. {spending(judged.opinions.usage)}".rstrip())
