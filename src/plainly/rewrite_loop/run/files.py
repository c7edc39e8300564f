"""Runs the loop on all files of one run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from plainly.concurrency import concurrently
from plainly.errors import PlainlyError
from plainly.oracle.engine import examine
from plainly.oracle.finding import Finding
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.rewrite_loop.attempt.driver import run_loop
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.pairs import awaiting_review
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.run import previews
from plainly.rewrite_loop.run.budget import Budget, BudgetedWriter, BudgetSpentError
from plainly.rewrite_loop.run.file_writes import needs_write, write_file
from plainly.rewrite_loop.run.journal import Journal, JournaledReviewer, JournaledWriter
from plainly.rewrite_loop.run.judge_choice import JudgeLabel, choose_judge, likely_judges, wanted_judges
from plainly.rewrite_loop.writers import Chosen
from plainly.writer_protocol import Usage, WriterError


@dataclass
class Job:
    source: Source
    first: State
    state: State
    usage: Usage = field(default_factory=Usage)
    review_usage: Usage = field(default_factory=Usage)  # A part of `usage`.
    from_preview: bool = False
    written: bool = False
    write_failed: bool = False
    stopped_by: PlainlyError | None = None  # What kept the writer or a judge from its end.
    lacks_preview: bool = False  # So --write can apply another text than this one.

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
    judges: list[JudgeLabel] = field(default_factory=list)
    stopped: str | None = None  # The limit that ended the run.

    @property
    def was_stopped(self) -> bool:
        return any(job.stopped_by for job in self.jobs)

    @property
    def usage(self) -> Usage:
        return sum((job.usage for job in self.jobs), Usage())

    @property
    def review_usage(self) -> Usage:
        return sum((job.review_usage for job in self.jobs), Usage())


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


def waiting_jobs(run: Run) -> list[Job]:
    """Those with a failing passage, or with an unsafe fix for a judge to read."""
    judged = likely_judges(run.collected.config.settings)
    return [
        job
        for job in run.jobs
        if job.state.phase == "reworking" or (judged and not job.from_preview and awaiting_review(job.state))
    ]


def rewrite_files(
    run: Run,
    chosen: Chosen,
    budget: Budget,
    journal: Journal,
    *,
    on_attempt: Callable[[State], None] | None = None,
    on_file: Callable[[], None] = lambda: None,
) -> None:
    settings = run.collected.config.settings
    model = previews.writer_digest(settings.writer, chosen.name)
    writer = JournaledWriter(BudgetedWriter(chosen.writer, budget), journal, model) if chosen.writer else None
    journaled = partial(JournaledReviewer, journal=journal, model=[model, settings.review.model], jobs=budget.jobs)
    judge = choose_judge(settings, chosen, budget, journaled)
    run.writer, run.model, run.reason = chosen.name, chosen.model, chosen.reason
    run.judges = wanted_judges(settings, chosen.name)

    def rewrite(job: Job) -> None:
        outcome = run_loop(job.state, writer, judge, jobs=budget.jobs, on_attempt=on_attempt if writer else None)
        job.state, job.usage, job.review_usage = outcome.state, outcome.usage, outcome.review_usage
        job.stopped_by = outcome.error or outcome.judge_error
        _note(run, outcome.error)
        # A failed review is no error of the run. Its passages name the cause.
        if isinstance(outcome.judge_error, BudgetSpentError) or not isinstance(outcome.judge_error, WriterError):
            _note(run, outcome.judge_error)
        on_file()

    try:
        # With no model there is no wait to overlap, and threads only slow the parser down.
        concurrently(rewrite, waiting_jobs(run), budget.jobs if writer else 1)
    finally:
        budget.cancel()


def _note(run: Run, error: PlainlyError | None) -> None:
    if isinstance(error, BudgetSpentError):
        run.stopped = str(error)
    elif error and str(error) not in run.collected.errors:
        run.collected.errors.append(str(error))


def write_files(run: Run) -> None:
    for job in run.jobs:
        job.written = write_file(job.source, job.state.text, run.collected.errors)
        job.write_failed = not job.written and needs_write(job.source, job.state.text)
        if job.source.path and not job.write_failed:
            previews.forget(job.first, job.source.path)
