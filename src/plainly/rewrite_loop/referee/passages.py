"""Cuts the failing passages out of a document."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from plainly.normalizer.layout import frame_of, take_out, usual_width
from plainly.oracle.document import Document, Paragraph, is_checked
from plainly.oracle.engine import Report
from plainly.oracle.finding import Finding
from plainly.oracle.outline import Room
from plainly.oracle.protection import must_keep_anchor
from plainly.oracle.source import Span
from plainly.rewrite_loop.referee.safe_fixes import SafeFix, fixes_in
from plainly.rewrite_loop.referee.state import FAILING, OPTIONAL, Passage, findings_in
from plainly.settings import Settings

_CONTEXT_CHARACTERS = 160


def cut_passages(
    report: Report, blocking: list[Finding], fixes: Sequence[SafeFix], settings: Settings, *, all_passages: bool
) -> Iterator[Passage]:
    """A block with one of `fixes` failed too. Such a swap alone is seldom a gain, so it is an optional passage."""
    document, by_sentence = report.document, settings.rewrite.small_model
    width = usual_width(document)
    numbers = {FAILING: count(1), OPTIONAL: count(1)}
    for paragraph in document.paragraphs:
        block = paragraph.block
        in_block = findings_in(blocking, block.span)
        if not in_block and not is_checked(block, settings.check):
            continue
        is_cut = by_sentence and not report.rules.needs_paragraph(in_block)
        spans = _sentence_spans(document, paragraph, in_block) if is_cut else [block.span]
        room: Room = block.room if len(spans) == 1 or block.room == "line" else "lines"
        for span in spans:
            findings = findings_in(blocking, span)
            optional = not findings and not all_passages
            if optional and not fixes_in(fixes, span):
                continue
            letter = OPTIONAL if optional else FAILING
            frame = frame_of(document, block, width, room, span.start)
            yield Passage(
                id=f"{letter}{next(numbers[letter])}",
                span=span,
                line=document.lines.position(span.start)[0],
                frame=frame,
                original=take_out(span.of(document.source), frame),
                source=span.of(document.source),
                # A small model copies the context into its answer.
                context="" if by_sentence else _sentence_before(document, span.start),
                findings=tuple(findings),
                keep=tuple(dict.fromkeys(words_to_keep(report, span))),
                on_purpose=not findings and not optional,
                keeps_anchor=must_keep_anchor(document, block, settings.check),
            )


def words_to_keep(report: Report, span: Span) -> list[str]:
    """They break a rule, but the author suppressed that, or they are not the author's to change."""
    return [finding.words for kept in (report.suppressed, report.protected) for finding in findings_in(kept, span)]


def _sentence_spans(document: Document, paragraph: Paragraph, findings: list[Finding]) -> list[Span]:
    strings = document.strings
    decoded = document.decoded.paragraph_at(strings.from_source(paragraph.block.span.start))
    assert decoded is not None
    return list(map(strings.source_of, _cut(decoded, [strings.place_of(finding.span) for finding in findings])))


def _cut(paragraph: Paragraph, findings: list[Span]) -> list[Span]:
    """Two sentences stay together if markup or a finding reaches from one into the other."""
    block, source = paragraph.block, paragraph.sentences[0].source
    whole = [mark.span for mark in block.marks] + findings
    line_prefix = r"\s*".join(map(re.escape, block.prefix.split()))
    gap = re.compile(rf"[ \t]*[\r\n]\s*(?:{line_prefix})?\s*|[ \t]+")
    bounds = [block.span.start]
    for earlier, later in pairwise(paragraph.sentences):
        cut = gap.search(source, earlier.span().end, later.span().start)
        if cut and not any(span.overlaps(Span(*cut.span())) for span in whole):
            bounds += cut.span()
    return list(map(Span, bounds[::2], [*bounds[1::2], block.span.end]))


def _sentence_before(file: Document, start: int) -> str:
    document, offset = file.decoded, file.strings.from_source(start)
    index = bisect_right(document.sentences, offset, key=lambda sentence: sentence.span().end)
    shown = document.sentences[index - 1].shown() if index else ""
    return shown if len(shown) <= _CONTEXT_CHARACTERS else ""
