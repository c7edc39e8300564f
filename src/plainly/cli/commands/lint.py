"""`plainly lint`."""

from pathlib import Path

import click
import msgspec

from plainly.cli.commit_hook import CommitHook
from plainly.cli.inputs import Inputs, input_options
from plainly.cli.output.code_hosts import HOST_FORMATS, HostReport, print_for_host
from plainly.cli.output.errors_only import without_idle_warnings
from plainly.cli.output.json_stream import print_document
from plainly.cli.output.messages import exit_code
from plainly.cli.output.progress import lint_progress
from plainly.cli.output.summary import shorter_forms, statistics_text, summary_text
from plainly.cli.output.text import headline, print_findings, show
from plainly.cli.vale_option import tell_conflicts
from plainly.linting.lint_run import LintRun, lint_json
from plainly.linting.remarks import as_remarks, read_remarks
from plainly.linting.runner import lint_sources

_FOR_A_PERSON = ("text", "concise")
_FORMATS = (*_FOR_A_PERSON, "json", "sarif", *HOST_FORMATS, "findings")


def _print_for_a_person(run: LintRun, output: str) -> None:
    if output == "concise":
        if run.findings:
            show("\n".join(map(headline, run.findings)))
        return
    for file in run.files:
        print_findings(file.findings, file.source.text)
    for finding in run.merged:
        show(f"{headline(finding)}\n")


def _print_json(run: LintRun, errors_only: LintRun | None, statistics: bool) -> None:
    document = lint_json(errors_only or run, statistics=statistics)
    if errors_only:
        document["summary"] = run.summary._asdict() | {"hidden": len(run.findings) - len(errors_only.findings)}
    print_document(document)


def _print_for_a_program(run: LintRun, output: str) -> None:
    if output == "sarif":
        _print_sarif(run)
    elif output == "findings":
        _print_review(run)
    else:
        texts = {file.source.name: file.source.text for file in run.files}
        print_for_host(output, HostReport("lint", run.findings, run.by_importance, run.collected.errors, texts))


def _print_sarif(run: LintRun) -> None:
    from plainly.cli.output.sarif import cut_note, sarif_log  # It loads each rule.

    print_document(sarif_log(run))
    if cut := cut_note(run):
        show(cut, err=True)


def _print_review(run: LintRun) -> None:
    ours = as_remarks([finding for file in run.files for finding in file.findings], run.collected.errors)
    print_document({"findings": map(msgspec.to_builtins, ours + [remark for _, remark in run.remarks])})


@click.command("lint")
@input_options
@click.option(
    "--format",
    "output",
    type=click.Choice(_FORMATS),
    help="The default is text. concise has one line for each finding.",
)
@click.option("--json", "as_json", is_flag=True, help="Short for --format json.")
@click.option("--errors-only", is_flag=True, help="Hide the warnings that do not fail the run.")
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
    errors_only: bool,
    statistics: bool,
    reviews: tuple[Path, ...],
    commit_hook: bool,
    no_cache: bool,
    jobs: int | None,
) -> int:
    """Report the findings in files, folders or standard input."""
    if as_json and output not in (None, "json"):
        raise click.UsageError(f"--json and --format {output} ask for two formats. Give one of them.")
    offers_shorter_forms = output is None and not commit_hook and not statistics
    output = output or ("json" if as_json else "text")
    remarks = read_remarks(reviews)
    hook = CommitHook(inputs) if commit_hook else None
    collected = (hook or inputs).collect()
    files = lint_sources(collected.sources, collected.errors, use_cache=not no_cache, jobs=jobs, progress=lint_progress)
    run = LintRun.of(collected, files, remarks)
    part = without_idle_warnings(run) if errors_only else None
    shown, is_for_a_person = part or run, output in _FOR_A_PERSON

    if output == "json":
        _print_json(run, part, statistics)
    else:
        if not is_for_a_person:
            _print_for_a_program(shown, output)
        elif not statistics:
            _print_for_a_person(shown, output)
        if statistics:
            show(statistics_text(shown), err=not is_for_a_person)
        show(summary_text(run, part), err=not is_for_a_person)
        if offers_shorter_forms and (offer := shorter_forms(shown)):
            show(offer)
    tell_conflicts(run.findings)
    if hook and not run.is_clean:
        hook.offer_another_try()
    return exit_code(collected, clean=run.is_clean)
