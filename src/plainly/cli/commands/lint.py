"""`plainly lint`."""

from collections.abc import Callable
from pathlib import Path

import click
import msgspec

from plainly.cli.commit_hook import CommitHook
from plainly.cli.inputs import Inputs, input_options
from plainly.cli.output.github import annotations
from plainly.cli.output.json_stream import print_document
from plainly.cli.output.messages import exit_code
from plainly.cli.output.progress import lint_progress
from plainly.cli.output.summary import statistics_text, summary_text
from plainly.cli.output.text import headline, print_findings, show
from plainly.cli.vale_option import tell_conflicts
from plainly.linting import lint_sources
from plainly.linting.lint_run import LintRun, lint_json
from plainly.linting.remarks import as_remarks, read_remarks


def _print_text(run: LintRun, statistics: bool) -> None:
    if statistics:
        show(statistics_text(run))
    else:
        for file in run.files:
            print_findings(file.findings, file.source.text)
        for finding in run.merged:
            show(f"{headline(finding)}\n")
    show(summary_text(run))


def _print_json(run: LintRun, statistics: bool) -> None:
    print_document(lint_json(run, statistics=statistics))


def _print_sarif(run: LintRun) -> None:
    from plainly.cli.output.sarif import cut_note, sarif_log  # It loads each rule.

    print_document(sarif_log(run))
    if cut := cut_note(run):
        show(cut, err=True)


def _print_github(run: LintRun) -> None:
    for line in annotations(run):
        show(line)


def _print_review(run: LintRun) -> None:
    ours = as_remarks([finding for file in run.files for finding in file.findings], run.collected.errors)
    print_document({"findings": map(msgspec.to_builtins, ours + [remark for _, remark in run.remarks])})


_WITH_STATISTICS: dict[str, Callable[[LintRun, bool], None]] = {"text": _print_text, "json": _print_json}
_FIXED_FORMS = {"sarif": _print_sarif, "github": _print_github, "findings": _print_review}


@click.command("lint")
@input_options
@click.option("--format", "output", type=click.Choice([*_WITH_STATISTICS, *_FIXED_FORMS]), help="The default is text.")
@click.option("--json", "as_json", is_flag=True, help="Short for --format json.")
@click.option("--statistics", is_flag=True, help="Show the count for each rule, and the errors for each 100 words.")
@click.option(
    "--merge",
    "reviews",
    type=click.Path(dir_okay=False, path_type=Path),
    multiple=True,
    help="Add a reviewer's findings, in the form of --format findings.",
)
@click.option(
    "--commit-hook", is_flag=True, help="For a commit-msg hook: check the text that git will store from PATH."
)
@click.option("--no-cache", is_flag=True, help="Do not read or write the cache.")
@click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="The most processes. The default is all cores."
)
def command(
    inputs: Inputs,
    output: str | None,
    as_json: bool,
    statistics: bool,
    reviews: tuple[Path, ...],
    commit_hook: bool,
    no_cache: bool,
    jobs: int | None,
) -> int:
    """Report the findings in files, folders or standard input."""
    if as_json and output not in (None, "json"):
        raise click.UsageError(f"--json and --format {output} ask for two formats. Give one of them.")
    output = output or ("json" if as_json else "text")
    remarks = read_remarks(reviews)
    hook = CommitHook(inputs) if commit_hook else None
    collected = (hook or inputs).collect()
    files = lint_sources(collected.sources, collected.errors, use_cache=not no_cache, jobs=jobs, progress=lint_progress)
    run = LintRun.of(collected, files, remarks)

    if output in _WITH_STATISTICS:
        _WITH_STATISTICS[output](run, statistics)
    else:
        _FIXED_FORMS[output](run)
        if statistics:
            show(statistics_text(run), err=True)
        show(summary_text(run), err=True)
    tell_conflicts(run.findings)
    if hook and not run.is_clean:
        hook.offer_another_try()
    return exit_code(collected, clean=run.is_clean)
