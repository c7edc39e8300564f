"""The last lines of a run, for a person."""

from collections import defaultdict

import click

from plainly.cli.output.messages import counted
from plainly.cli.output.text import one_line
from plainly.linting.lint_run import LintRun
from plainly.project.collection import Collected

_MOST_NAMES = 3
_MOST_IN_FULL = 20


def summary_text(run: LintRun, errors_only: LintRun | None = None) -> str:
    """`errors_only` is the part of the run that the output has."""
    summary = run.summary
    scope = f"{counted(summary.files, 'file')} ({counted(summary.words, 'word')})"
    if run.findings:
        found = f"Found {counted(summary.errors, 'error')} and {counted(summary.warnings, 'warning')} in {scope}."
        lines = [click.style(found, fg="yellow" if run.is_clean else "red", bold=True)]
    elif run.files:
        lines = [click.style(f"No {'new ' * bool(summary.old)}findings in {scope}.", fg="green", bold=True)]
    else:
        lines = ["No file was linted."]
    if summary.fixable:
        lines.append(f"`plainly fix` can repair {summary.fixable:,} of them.")
    if errors_only and (hidden := summary.warnings - errors_only.summary.warnings):
        lines.append(f"--errors-only hid {counted(hidden, 'warning')}.")
    if errors_only and (blocking := errors_only.summary.warnings):
        lines.append(f'--errors-only kept {counted(blocking, "warning")}, because `fail-on` is "warning".')
    if summary.old:
        lines.append(f"Left out {counted(summary.old, 'old finding')}.")
    return "\n".join(lines + skipped_lines(run.collected))


def shorter_forms(run: LintRun) -> str:
    """Empty if the findings in full take only a screen or two."""
    if len(run.findings) <= _MOST_IN_FULL:
        return ""
    idle = run.blocks.count(False)
    more = f" To hide {counted(idle, 'warning')}, add --errors-only." if idle else ""
    return f"For one line for each finding, add --format concise.{more}"


def statistics_text(run: LintRun) -> str:
    rows = [("Findings", "Fixable", "Level", "Rule")]
    rows += [(f"{row.findings:,}", f"{row.fixable:,}", row.severity, one_line(row.rule)) for row in run.rule_counts]
    table = [f"{findings:>8}  {fixable:>7}  {level:<7}  {rule}" for findings, fixable, level, rule in rows]
    rate = f"Errors for each 100 words: {run.summary.errors_per_100_words:.2f}"
    return "\n".join([click.style(table[0], bold=True), *table[1:], "", rate]) if run.findings else rate


def skipped_lines(collected: Collected) -> list[str]:
    by_reason = defaultdict(list)
    for item in collected.skipped:
        by_reason[item.reason].append(item)
    lines = []
    for reason, items in sorted(by_reason.items()):
        folders = sum(item.is_folder for item in items)
        counts = {"folder": folders, "file": len(items) - folders}
        amount = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        names = ", ".join(one_line(item.path) for item in items[:_MOST_NAMES])
        others = f" and {len(items) - _MOST_NAMES:,} more" if len(items) > _MOST_NAMES else ""
        lines.append(click.style(f"Skipped {amount} ({reason}): {names}{others}", dim=True))
    for reason, count in sorted(collected.skipped_paragraphs.items()):
        lines.append(click.style(f"Skipped {counted(count, 'paragraph')} ({reason}).", dim=True))
    return lines
