"""Moves a finding between a file and its decoded text."""

from msgspec.structs import replace

from plainly.oracle.document import Document
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span


def in_its_file(finding: Finding, document: Document) -> Finding:
    """For a finding of `document.decoded`. It loses a fix that the file cannot hold."""
    strings, (start, end) = document.strings, finding.span
    first, string = strings.character_in_source(start), strings.string_at(Span(start, start))
    edits = strings.all_written(finding.fix.edits) if finding.fix else []
    return replace(
        _placed(finding, Span(first, max(strings.to_source(end), first)), document),
        fix=replace(finding.fix, edits=tuple(edits)) if finding.fix and edits else None,
        cell=string.cell if string else None,
    )


def in_decoded_text(finding: Finding, document: Document) -> Finding:
    """For a finding of `document`. The result has no fix."""
    return replace(_placed(finding, document.strings.place_of(finding.span), document.decoded), fix=None)


def _placed(finding: Finding, span: Span, document: Document) -> Finding:
    (line, column), (end_line, end_column) = map(document.lines.position, span)
    return replace(finding, line=line, column=column, end_line=end_line, end_column=end_column, span=span)
