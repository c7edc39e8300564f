"""Runs the loop on all files of one run."""

from collections.abc import Callable
from dataclasses import dataclass, field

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
from plainly.rewrite_loop.run.file_writes import needs_write, write_file
from plainly.rewrite_loop.writers import Chosen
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


def start_run(collected: Collected, *, all_passages: bool, on_file: Callable[[], None] = lambda: None) -> Run:
    jobs = []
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
        on_file()
    return Run(collected, jobs)


def reuse_previews(run: Run) -> None:
    for job in run.jobs:
        if job.source.path and (preview := previews.find(job.first, job.source.path, job.source.settings.writer)):
            job.state, job.from_preview = preview.state, True
            run.writer, run.reason = preview.writer, "The result comes from the preview."


def save_previews(run: Run) -> None:
    for job in run.jobs:
        if job.source.path and run.writer and job.first.passages and not job.written:
            previews.save(job.first, job.source.path, job.state, run.writer, job.source.settings.writer)


def waiting_jobs(run: Run) -> list[Job]:
    return [job for job in run.jobs if job.state.phase == "reworking"]


def rewrite_files(
    run: Run,
    chosen: Chosen,
    *,
    jobs: int,
    max_cost: float | None,
    max_tokens: int | None,
    on_attempt: Callable[[State], None] | None = None,
    on_file: Callable[[], None] = lambda: None,
) -> None:
    run.writer, run.model, run.reason = chosen.name, chosen.model, chosen.reason
    writer = None
    if chosen.writer:
        writer = BudgetedWriter(chosen.writer, jobs=jobs, max_cost=max_cost, max_tokens=max_tokens)

    def rewrite(job: Job) -> None:
        outcome = run_loop(job.state, writer, jobs=jobs, on_attempt=on_attempt if writer else None)
        job.state, job.usage = outcome.state, outcome.usage
        if isinstance(outcome.error, BudgetSpentError):
            run.stopped = str(outcome.error)
        elif outcome.error and str(outcome.error) not in run.collected.errors:
            run.collected.errors.append(str(outcome.error))
        on_file()

    try:
        # With no model there is no wait to overlap, and threads only slow the parser down.
        concurrently(rewrite, waiting_jobs(run), jobs if writer else 1)
    finally:
        if writer:
            writer.cancel()


def write_files(run: Run) -> None:
    for job in run.jobs:
        job.written = write_file(job.source, job.state.text, run.collected.errors)
        job.write_failed = not job.written and needs_write(job.source, job.state.text)
        if job.source.path and not job.write_failed:
            previews.forget(job.first, job.source.path)
