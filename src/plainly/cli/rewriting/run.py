"""Runs the loop on all files of one `rewrite` command."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from plainly.cli.output.messages import counted, tell
from plainly.cli.output.text import one_line
from plainly.concurrency import concurrently
from plainly.errors import PlainlyError
from plainly.oracle.engine import examine
from plainly.oracle.finding import Finding
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.rewrite_loop.attempt.driver import run_loop
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.run import previews
from plainly.rewrite_loop.run.budget import BudgetedWriter, BudgetSpentError
from plainly.rewrite_loop.writers import choose_writer, stop_all
from plainly.writer_protocol import Usage


@dataclass
class Job:
    source: Source
    first: State
    state: State
    usage: Usage = field(default_factory=Usage)
    from_preview: bool = False
    written: bool = False
    write_failed: bool = False

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What is left. A file whose write failed has all that it had."""
        return self.state.findings_before if self.write_failed else self.state.findings

    @property
    def clean(self) -> bool:
        return not self.state.blocking(self.findings)


@dataclass
class Run:
    collected: Collected
    jobs: list[Job]
    writer: str | None = None  # None if no passage needed one.
    model: str | None = None
    reason: str = ""
    stopped: str | None = None  # The limit that ended the run.

    @property
    def usage(self) -> Usage:
        return sum((job.usage for job in self.jobs), Usage())


def start_run(collected: Collected, *, all_passages: bool) -> Run:
    jobs = []
    with _progress("Reading", len(collected.sources)) as (_, advance):
        for source in collected.sources:
            try:
                first = examine(source.text, source.name, source.settings, kind=source.kind)
                state = referee.start_from(
                    first, source.settings, kind=source.kind, choose=source.choose, all_passages=all_passages
                )
                jobs.append(Job(source, state, state))
                collected.skipped_paragraphs.update(first.document.skipped)
            except PlainlyError as error:
                collected.errors.append(str(error))
            advance()
    return Run(collected, jobs)


def reuse_previews(run: Run) -> None:
    for job in run.jobs:
        if job.source.path and (preview := previews.find(job.first, job.source.path, job.source.settings.writer)):
            job.state, job.from_preview = preview.state, True
            run.writer, run.reason = preview.writer, "The result comes from the preview."
    if reused := sum(job.from_preview for job in run.jobs):
        tell(f"Using the preview of {counted(reused, 'file')}, with no new model call. To write anew, add --fresh.")


def save_previews(run: Run) -> None:
    for job in run.jobs:
        if job.source.path and run.writer and job.first.passages and not job.written:
            try:
                previews.save(job.first, job.source.path, job.state, run.writer, job.source.settings.writer)
            except PlainlyError as error:
                tell(f"plainly: --write cannot reuse this result. {one_line(str(error))}")
                return


def rewrite_files(run: Run, *, jobs: int, max_cost: float | None, max_tokens: int | None) -> None:
    waiting = [job for job in run.jobs if job.state.phase == "reworking"]
    if not waiting:
        return
    chosen = choose_writer(run.collected.config.settings)
    run.writer, run.model, run.reason = chosen.name, chosen.model, chosen.reason
    tell(one_line(f"Writer: {chosen.name}{f' ({chosen.model})' if chosen.model else ''}. {chosen.reason}").rstrip())
    writer = None
    if chosen.writer:
        writer = BudgetedWriter(chosen.writer, jobs=jobs, max_cost=max_cost, max_tokens=max_tokens)

    with _progress("Rewriting", len(waiting)) as (describe, advance):

        def announce(state: State) -> None:
            attempt = f"attempt {state.attempt + 1} of {state.settings.rewrite.max_attempts}"
            describe(f"{one_line(state.path)}: {counted(len(state.open_passages), 'passage')}, {attempt}")

        def rewrite(job: Job) -> None:
            outcome = run_loop(job.state, writer, jobs=jobs, on_attempt=announce if writer else None)
            job.state, job.usage = outcome.state, outcome.usage
            if isinstance(outcome.error, BudgetSpentError):
                run.stopped = str(outcome.error)
            elif outcome.error and str(outcome.error) not in run.collected.errors:
                run.collected.errors.append(str(outcome.error))
            advance()

        try:
            # With no model there is no wait to overlap, and threads only slow the parser down.
            concurrently(rewrite, waiting, jobs if writer else 1)
        finally:
            if writer:
                writer.cancel()
            stop_all()


@contextmanager
def _progress(title: str, total: int) -> Iterator[tuple[Callable[[str], None], Callable[[], None]]]:
    """Give a function that describes the work and one that counts a file. A log gets lines in place of a bar."""
    if not sys.stderr.isatty():
        yield tell, lambda: None
        return
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda text: bar.update(task, description=text), lambda: bar.advance(task)
