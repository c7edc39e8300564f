"""`plainly rewrite`."""

from pathlib import Path

import click

from plainly.cli.budget_options import budget_options
from plainly.cli.inputs import Inputs, input_options
from plainly.cli.judge_options import judge_options
from plainly.cli.loop_options import loop_options
from plainly.cli.output.judging import tell_judges
from plainly.cli.output.messages import counted, exit_code, tell
from plainly.cli.output.progress import described_progress
from plainly.cli.output.text import one_line, show
from plainly.cli.rewriting import delivery
from plainly.cli.rewriting.interactive import choose_changes
from plainly.cli.rewriting.report import write_report
from plainly.cli.rewriting.summary import print_summary, run_json
from plainly.cli.vale_option import tell_conflicts
from plainly.cli.writer_options import writer_options
from plainly.errors import PlainlyError
from plainly.meaning.judges.reviewer import review_instructions
from plainly.project.collection import Collected
from plainly.rewrite_loop.attempt.requests import build_requests
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.run.budget import Budget
from plainly.rewrite_loop.run.carry_over import (
    recall_left_findings,
    remember_left_findings,
    reuse_previews,
    save_previews,
)
from plainly.rewrite_loop.run.files import (
    Run,
    rewrite_files,
    start_run,
    waiting_jobs,
    write_files,
)
from plainly.rewrite_loop.run.journal import Journal
from plainly.rewrite_loop.run.judge_choice import likely_judges, wanted_judges
from plainly.rewrite_loop.writers import choose_writer, stop_all
from plainly.terminal import printable


@click.command("rewrite")
@delivery.write_option
@click.option("--interactive", "-i", is_flag=True, help="Accept or reject each passage, and write those you accept.")
@click.option("--fresh", is_flag=True, help="Use nothing from an earlier run: no preview, answer or left finding.")
@click.option("--dry-run", is_flag=True, help="Show the requests, and send nothing.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Write an HTML page of the changes.")
@delivery.result_format_option
@writer_options
@judge_options
@budget_options
@loop_options
@input_options
def command(
    *,
    inputs: Inputs,
    writer_flags: dict[str, object],
    judge_flags: dict[str, object],
    loop_flags: dict[str, object],
    all_passages: bool,
    write: bool,
    interactive: bool,
    fresh: bool,
    dry_run: bool,
    report: Path | None,
    output: str,
    budget: Budget,
) -> int:
    """Rewrite the failing passages, and keep what they say.

    It shows a diff. After that preview, --write applies the very same diff with no second model run.
    Standard input gives the new text on standard output.
    """
    if output == "rdjson" and (dry_run or interactive):
        raise click.UsageError("--format rdjson does not go with --dry-run or --interactive.")
    collected = inputs.collect(writer_flags | judge_flags | loop_flags)
    _check_targets(collected, report, interactive=interactive)
    with described_progress("Reading", len(collected.sources)) as (_, advance):
        run = start_run(collected, all_passages=all_passages, on_file=advance)
    if not fresh and (left := recall_left_findings(run)):
        tell(f"A writer left {counted(left, 'finding')} in an earlier run. To ask about each again, add --fresh.")
    if dry_run:
        _show_requests(run, output)
    else:
        if (write or interactive) and not fresh:
            _reuse_previews(run)
        journal = Journal(fresh=fresh)
        _rewrite_files(run, budget, journal)
        # The result is safe on disk before anything else can fail.
        _save_result(run, journal)
        if interactive:
            choose_changes(run)
        if write or interactive:
            write_files(run)
        remember_left_findings(run)
        _show_results(run, output, report, is_preview=not write and not interactive)
        if run.was_stopped:
            _tell_how_to_go_on(journal)
    tell_conflicts(finding for job in run.jobs for finding in (*job.first.findings, *job.state.findings))
    return exit_code(collected, clean=all(job.clean for job in run.jobs))


def _check_targets(collected: Collected, report: Path | None, *, interactive: bool) -> None:
    if interactive and any(source.path is None for source in collected.sources):
        raise click.UsageError("--interactive reads your answers from standard input, so it needs a file.")
    if report and any(source.path and source.path.resolve() == report.resolve() for source in collected.sources):
        raise click.UsageError(f"--report cannot replace {report}, which is one of the files to rewrite.")
    if report and report.is_file() and report.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(f"--report takes the name of an HTML page, so it does not replace {report}.")


def _reuse_previews(run: Run) -> None:
    if lacking := reuse_previews(run):
        tell(f"The preview of {counted(lacking, 'file')} lacks a judge that this run asks for, so it does not count.")
    if reused := sum(job.from_preview for job in run.jobs):
        tell(f"Using the preview of {counted(reused, 'file')}, with no new model call. To write anew, add --fresh.")


def _save_result(run: Run, journal: Journal) -> None:
    try:
        save_previews(run)
    except PlainlyError as error:
        tell(f"plainly: --write cannot reuse this result. {one_line(str(error))}")
        return
    if not run.was_stopped:
        journal.close()


def _tell_how_to_go_on(journal: Journal) -> None:
    if journal.failure:
        tell(f"plainly: an answer is not stored, so a second run asks for it again. {one_line(str(journal.failure))}")
    elif journal.has_answers:
        tell("The answers so far are stored. The same command goes on, and repeats no finished request.")


def _rewrite_files(run: Run, budget: Budget, journal: Journal) -> None:
    if not (waiting := waiting_jobs(run)):
        return
    chosen = choose_writer(run.collected.config.settings)
    tell(one_line(f"Writer: {chosen.name}{f' ({chosen.model})' if chosen.model else ''}. {chosen.reason}").rstrip())
    tell_judges(wanted_judges(run.collected.config.settings, chosen.name))
    with described_progress("Rewriting", len(waiting)) as (describe, advance):

        def announce(state: State) -> None:
            attempt = f"attempt {state.attempt + 1} of {state.settings.rewrite.max_attempts}"
            describe(f"{one_line(state.path)}: {counted(len(state.open_passages), 'passage')}, {attempt}")

        try:
            rewrite_files(run, chosen, budget, journal, on_attempt=announce, on_file=advance)
        except KeyboardInterrupt:
            _tell_how_to_go_on(journal)
            raise
        finally:
            stop_all()
    if journal.reused:
        tell(f"Used {counted(journal.reused, 'stored answer')} of a run that did not finish, at no cost.")


def _show_results(run: Run, output: str, report: Path | None, *, is_preview: bool) -> None:
    if report:
        try:
            write_report(run, report)
        except PlainlyError as error:
            run.collected.errors.append(str(error))
    if output == "json":
        delivery.print_json(run.collected, run_json(run))
        return
    if output == "rdjson":
        from plainly.cli.rewriting.suggestions import print_rewrites

        print_rewrites(run)
        is_preview = False  # The review applies it.
    else:
        for job in run.jobs:
            delivery.show_result(job.source, job.state.text)
    if run.jobs or not run.collected.errors:
        print_summary(run)
    changed = [job.source for job in run.jobs if job.state.text != job.source.text]
    is_final = not any(job.lacks_preview for job in run.jobs)
    delivery.tell_fate(run.collected, changed, sum(job.written for job in run.jobs), is_preview=is_preview and is_final)
    if is_preview and changed and not is_final:
        tell("This preview is not complete. --write takes an earlier preview that is, or asks the writer again.")


def _show_requests(run: Run, output: str) -> None:
    requests = [(job.source.name, request) for job in run.jobs for request in build_requests(job.state)]
    # The request of a review holds the answers of the writer, so only its instructions are known now.
    judges = likely_judges(run.collected.config.settings) if waiting_jobs(run) else []
    review = review_instructions(strict=True) if any(label.name == "reviewer" for label in judges) else None
    if output == "json":
        entries = [{"path": name, "system": request.system, "prompt": request.prompt} for name, request in requests]
        delivery.print_json(run.collected, {"requests": entries, "review_system": review})
        return
    system = None
    for number, (name, request) in enumerate(requests, 1):
        if request.system != system:
            system = request.system
            show(f"{click.style('=== System prompt', bold=True)}\n{printable(system)}\n")
        show(f"{click.style(f'=== Request {number}: {printable(name)}', bold=True)}\n{printable(request.prompt)}\n")
    if review:
        show(f"{click.style('=== System prompt of the review, which follows each attempt', bold=True)}\n{review}\n")
    passages = counted(sum(len(request.passages) for _, request in requests), "passage")
    tell(f"The first attempt has {passages} in {counted(len(requests), 'request')}. Nothing was sent.")
