"""What a `rewrite` run did, for a person and for a script."""

from collections import Counter
from dataclasses import asdict, dataclass

import click
import msgspec

from plainly.cli.output.judging import spending, tell_unreviewed
from plainly.cli.output.messages import counted, tell
from plainly.cli.output.text import one_line
from plainly.oracle.finding_json import finding_json
from plainly.rewrite_loop.referee.leaving import by_reason
from plainly.rewrite_loop.referee.safe_fixes import SafeFix
from plainly.rewrite_loop.referee.state import Passage, State, left_json
from plainly.rewrite_loop.run.files import Job, Run
from plainly.rewrite_loop.run.result_json import count_levels, file_json
from plainly.writer_protocol import Usage

_OPENING_WORDS = 9
_MOST_FIXES = 12
_MOST_LINES = 12


@dataclass(frozen=True)
class RewriteSummary:
    files: int
    errors_before: int
    warnings_before: int
    errors: int
    warnings: int
    attempts: int  # Of the file that took the most.
    refusals: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    review_tokens: int  # A part of the input and output tokens.
    unreviewed: int
    left: int  # The findings that the writer left with a reason. They count as errors or warnings too.


def summarize(run: Run) -> RewriteSummary:
    states = [job.state for job in run.jobs]
    before = count_levels(finding for state in states for finding in state.findings_before)
    return RewriteSummary(
        files=len(states),
        errors_before=before["errors"],
        warnings_before=before["warnings"],
        **count_levels(finding for job in run.jobs for finding in job.findings),
        attempts=max((state.attempt for state in states), default=0),
        refusals=sum(len(state.refusals) for state in states),
        **msgspec.structs.asdict(run.usage),
        review_tokens=run.review_usage.input_tokens + run.review_usage.output_tokens,
        unreviewed=sum(len(state.unreviewed) for state in states),
        left=sum(len(state.left) for state in states),
    )


def needs_person(state: State) -> list[Passage]:
    return [passage for passage in state.passages if passage.findings]


def print_summary(run: Run) -> None:
    _print_safe_fixes(run)
    reviews = [(job.source.name, review) for job in run.jobs for review in job.state.to_review]
    if reviews:
        tell(click.style("\nReview these changes of strength:", bold=True))
    for name, review in reviews:
        tell(one_line(f"  {name}:{review.line}: {review.message}"))

    tell_unreviewed((f"{job.source.name}:{one.line}", one.reason) for job in run.jobs for one in job.state.unreviewed)

    _print_left(run)

    failing = [(job.source.name, one) for job in run.jobs for one in job.state.passages if one.open_findings]
    if failing:
        tell(click.style(f"\nFor a person to repair, {counted(len(failing), 'passage')}:", bold=True))
    # After a stop, most of them never reached the writer.
    for name, passage in failing[: _MOST_LINES if run.was_stopped else None]:
        _print_passage(name, passage)
    if run.was_stopped and len(failing) > _MOST_LINES:
        tell(f"  And {len(failing) - _MOST_LINES:,} more, because the run did not finish.")
    _print_only_reported(run)

    totals = summarize(run)
    findings = (
        f"Errors: {totals.errors_before} -> {totals.errors}. Warnings: {totals.warnings_before} -> {totals.warnings}."
    )
    tell(f"\n{click.style(findings, bold=True)} {effort(totals)}")
    if run.stopped:
        tell(run.stopped)


def effort(totals: RewriteSummary) -> str:
    text = f"{counted(totals.attempts, 'attempt')}, {counted(totals.refusals, 'refusal')}."
    usage = Usage(totals.input_tokens, totals.output_tokens, totals.cost)
    return f"{text} {spending(usage, totals.review_tokens)}".rstrip()


def run_json(run: Run) -> dict[str, object]:
    return {
        "files": [_job_json(job) for job in run.jobs],
        "findings": [finding_json(finding) for job in run.jobs for finding in job.findings],
        "summary": asdict(summarize(run)),
        "writer": run.writer and {"name": run.writer, "model": run.model, "reason": run.reason},
        "judges": msgspec.to_builtins(run.judges),
        "stopped": run.stopped,
    }


def _job_json(job: Job) -> dict[str, object]:
    state = job.state
    return {
        **file_json(job.source, state.text, job.written),
        "clean": job.clean,
        "from_preview": job.from_preview,
        "attempts": state.attempt,
        "findings_before": [finding_json(finding) for finding in state.findings_before],
        "refused": msgspec.to_builtins(state.refusals),
        "to_review": msgspec.to_builtins(state.to_review),
        "unreviewed": msgspec.to_builtins(state.unreviewed),
        "left": left_json(state),
        "safe_fixes": [fix.as_json() for fix in _safe_fixes(job)],
        "needs_person": [{"id": one.id, "line": one.line, "text": one.text} for one in needs_person(state)],
    }


def _safe_fixes(job: Job) -> list[SafeFix]:
    """None if the user chose among the changes, and so saw each one."""
    return job.first.safe_fixes if job.state.base == job.first.base else []


def _print_safe_fixes(run: Run) -> None:
    counts = Counter(str(fix) for job in run.jobs for fix in _safe_fixes(job))
    shown = [fix if count == 1 else f"{fix} ({count})" for fix, count in counts.most_common(_MOST_FIXES)]
    if shown:
        more = f", and {len(counts) - len(shown)} more" if len(counts) > len(shown) else ""
        tell(f"\n{click.style('Safe fixes, with no model:', bold=True)} {one_line(', '.join(shown))}{more}.")


def _print_left(run: Run) -> None:
    groups = by_reason((job.source.name, one) for job in run.jobs for one in job.state.left)
    if not groups:
        return
    tell(click.style(f"\nThe writer left {counted(sum(map(len, groups.values())), 'finding')}:", bold=True))
    for why, findings in groups.items():
        tell(f"  {one_line(why)}")
        lines: dict[tuple[str, str, str], list[str]] = {}
        for name, finding in findings:
            lines.setdefault((name, _opening(finding.words), finding.rule), []).append(str(finding.line))
        for (name, words, rule), numbers in lines.items():
            more = f" and {len(numbers) - _MOST_LINES} more" if len(numbers) > _MOST_LINES else ""
            tell(one_line(f'    {name}:{", ".join(numbers[:_MOST_LINES])}{more}: "{words}" ({rule})'))
    if files := [job for job in run.jobs if job.source.path and job.state.left]:
        first = " write the result and" * any(not job.written and job.state.text != job.source.text for job in files)
        tell(f"  They still fail. To accept them,{first} run `plainly baseline --left`.")


def _print_only_reported(run: Run) -> None:
    blocking = (finding for job in run.jobs for finding in job.state.blocking(job.state.findings))
    if findings := [finding for finding in blocking if not finding.is_for_a_writer]:
        tell(click.style(f"\nNo rewrite of a passage can repair {counted(len(findings), 'finding')}:", bold=True))
    for finding in findings:
        tell(one_line(f"  {finding.path}:{finding.line}: {finding.message} ({finding.rule})"))


def _opening(text: str) -> str:
    words = text.split()
    return " ".join(words[:_OPENING_WORDS]) + " ..." * (len(words) > _OPENING_WORDS)


def _print_passage(name: str, passage: Passage) -> None:
    counts = Counter(finding.rule for finding in passage.open_findings)
    rules = ", ".join(rule if count == 1 else f"{rule} ({count})" for rule, count in counts.items())
    tell(f"  {one_line(name)}:{passage.line}: {click.style(rules, fg='red')}: {one_line(_opening(passage.text))}")
    if passage.refusal:
        tell(click.style(f"    Last refusal: {one_line(passage.refusal[0])}", dim=True))
