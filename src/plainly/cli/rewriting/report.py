"""One self-contained HTML page for a `rewrite` run."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from plainly.cli.rewriting.diff import changed_words
from plainly.cli.rewriting.run import Job, Run
from plainly.cli.rewriting.summary import effort, needs_person, summarize
from plainly.files import write_text
from plainly.rewrite_loop.block_changes import changes_of
from plainly.rewrite_loop.state import findings_in


def write_report(run: Run, path: Path) -> None:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    totals = summarize(run)
    before = Counter(finding.rule for job in run.jobs for finding in job.state.findings_before)
    after = Counter(finding.rule for job in run.jobs for finding in job.state.findings)
    page = environment.get_template("report.html.j2").render(
        run=run,
        totals=totals,
        effort=effort(totals),
        rules=[(rule, before[rule], after[rule]) for rule, _ in (before | after).most_common()],
        files=[_file(job) for job in run.jobs if job.state.findings_before or job.state.passages],
    )
    # A file name can hold bytes that are not UTF-8.
    write_text(path, page.encode("utf-8", "replace").decode())


def _file(job: Job) -> dict[str, object]:
    state = job.state
    changes = [
        {
            "line": change.line,
            "sides": changed_words(change.old, change.edit.text),
            "rules": sorted({finding.rule for finding in findings_in(state.findings_before, change.edit.span)}),
            "to_review": change.to_review,
        }
        for change in changes_of(state)
    ]
    return {"name": job.source.name, "state": state, "changes": changes, "left": needs_person(state)}
