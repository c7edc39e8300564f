"""What one run takes from an earlier run, and leaves for a later one."""

from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.run import left_findings, previews
from plainly.rewrite_loop.run.budget import BudgetSpentError
from plainly.rewrite_loop.run.files import Run
from plainly.rewrite_loop.run.judge_choice import wanted_judges


def recall_left_findings(run: Run) -> int:
    """Give the number of findings that an earlier run left, and that get no request now."""
    for job in run.jobs:
        if job.source.path and job.state.passages and (reasons := left_findings.reasons_for(job.source.path)):
            job.state = referee.recall(job.state, reasons)
    return sum(len(job.state.left) for job in run.jobs)


def remember_left_findings(run: Run) -> None:
    for job in run.jobs:
        if job.source.path and (job.written or job.state.text == job.source.text):
            left_findings.remember(job.source.path, job.state)


def reuse_previews(run: Run) -> int:
    """A preview counts only if it had each judge that this run asks for. Give the number of those that did not."""
    lacking = 0
    for job in run.jobs:
        if not job.source.path or not (
            preview := previews.find(job.first, job.source.path, job.source.settings.writer)
        ):
            continue
        if all(one.is_among(preview.judges) for one in wanted_judges(run.collected.config.settings, preview.writer)):
            job.state, job.from_preview = preview.state, True
            run.writer, run.reason = preview.writer, "The result comes from the preview."
            run.judges = list(preview.judges)
        else:
            lacking += 1
    return lacking


def save_previews(run: Run) -> None:
    """A run that failed has no preview, because --write must go on with it. A stop at a limit is no failure."""
    tried = [job.state for job in run.jobs if job.state.attempt]
    is_fruitless = bool(tried) and not any(state.text != state.base or state.left for state in tried)
    for job in run.jobs:
        if not (job.source.path and run.writer and job.first.passages) or job.from_preview:
            continue
        state, failed = job.state, job.stopped_by and not isinstance(job.stopped_by, BudgetSpentError)
        is_finished = not job.stopped_by and not (is_fruitless and state.open_passages)
        digest = previews.writer_digest(job.source.settings.writer, run.writer)
        preview = previews.Preview(state, run.writer, digest, tuple(run.judges), is_finished)
        is_usable = is_finished or (not failed and state.attempt > 0 and state.text != state.original)
        job.lacks_preview = not (is_usable and previews.save(job.first, job.source.path, preview))
