"""One self-contained HTML page for a `rewrite` run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from plainly.cli.rewriting.summary import effort, needs_person, summarize
from plainly.diffs import changed_words
from plainly.files import write_text
from plainly.normalizer.layout import frame_of, take_out
from plainly.oracle.document import Document
from plainly.oracle.finding import Finding
from plainly.oracle.source import LINE_END, Span
from plainly.rewrite_loop.referee.state import findings_in
from plainly.rewrite_loop.run.block_changes import BlockChange, changes_of
from plainly.rewrite_loop.run.files import Job, Run
from plainly.terminal import printable


def write_report(run: Run, path: Path) -> None:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    totals = summarize(run)
    before = Counter(finding.rule for job in run.jobs for finding in job.state.findings_before)
    after = Counter(finding.rule for job in run.jobs for finding in job.findings)
    page = environment.get_template("report.html.j2").render(
        run=run,
        totals=totals,
        judges=", ".join(map(str, run.judges)),
        effort=effort(totals),
        rules=[(rule, before[rule], after[rule]) for rule, _ in (before | after).most_common()],
        files=[_file(job) for job in run.jobs if job.state.findings_before or job.state.passages],
    )
    write_text(path, page)


def _printable(value: object) -> object:
    """A control code could reorder or hide the text around it. A file name can hold bytes that are not UTF-8."""
    return printable(LINE_END.sub("\n", value)) if type(value) is str else value


def _file(job: Job) -> dict[str, object]:
    state = job.state
    original = state.read(state.original)
    changes = [
        {
            "line": change.line,
            "sides": changed_words(*_unwrapped(change, original)),
            "rules": sorted(_rules(state.findings_before, change.edit.span) - _rules(state.findings, change.new_span)),
            "to_review": change.to_review,
            "no_review": change.no_review,
        }
        for change in changes_of(state)
    ]
    left = needs_person(state)
    return {"name": job.source.name, "written": job.written, "state": state, "changes": changes, "left": left}


def _rules(findings: Sequence[Finding], span: Span) -> Counter[str]:
    return Counter(finding.rule for finding in findings_in(findings, span))


def _unwrapped(change: BlockChange, original: Document) -> tuple[str, str]:
    """The wraps and comment markers of the file would break up the lines of a narrow column."""
    paragraph = original.paragraph_at(change.edit.span.start)
    if paragraph is None:
        return change.old, change.edit.text
    frame = frame_of(original, paragraph.block, None, paragraph.block.room, change.edit.span.start)
    return take_out(change.old, frame), take_out(change.edit.text, frame)
