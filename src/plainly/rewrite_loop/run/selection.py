"""Starts a run on the paragraphs that a person selects in a text."""

from dataclasses import replace

import msgspec

from plainly.normalizer import normalize
from plainly.oracle.engine import Report
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.rewrite_loop.referee import steps as referee
from plainly.rewrite_loop.referee.state import findings_in
from plainly.rewrite_loop.run.files import Job, Run


def selected_blocks(report: Report, selection: Span) -> list[Span]:
    """The paragraphs that the selection touches. If some of them have findings, the others are good as they are."""
    start, end = selection
    blocks = (paragraph.block.span for paragraph in report.document.paragraphs)
    # A cursor at the end of a paragraph is in it. A selection that only reaches its start is not.
    touched = [
        span for span in blocks if (span.start <= start <= span.end if start == end else span.overlaps(selection))
    ]
    return [span for span in touched if findings_in(report.findings, span)] or touched


def start_on_blocks(collected: Collected, source: Source, report: Report, blocks: list[Span]) -> Run:
    """The person asked for these blocks, so each goes to the writer, also with no error or with only old ones."""
    settings = source.settings
    if settings.rewrite.normalize:
        fixed = normalize(source.text, source.name, settings, kind=source.kind, only_in=blocks)
        report, blocks = fixed.report, fixed.spans
    wanted = SpanSet(blocks)

    def choose(report: Report) -> list[Finding]:
        return [finding for finding in report.findings if wanted.contains(finding.span)]

    state = referee.start_from(report, settings, kind=source.kind, choose=choose, all_passages=True)
    passages = tuple(passage for passage in state.passages if wanted.contains(passage.span))
    state = msgspec.structs.replace(state, passages=passages)
    return Run(replace(collected, errors=[]), [Job(source, state, state)])
