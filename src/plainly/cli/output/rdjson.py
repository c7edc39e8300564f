"""The Reviewdog Diagnostic Format, from which reviewdog makes the comments of a review."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from plainly.cli.output.checkout import Checkout, ReviewPlace
from plainly.cli.output.json_stream import print_document
from plainly.markdown_text import as_text
from plainly.oracle.finding import Finding
from plainly.project.line_map import GitLines

Diagnostic = dict[str, object]


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    print_document({"source": {"name": "plainly"}, "diagnostics": iter(diagnostics)})


def diagnostic(place: ReviewPlace, severity: str, message: str, suggestion: str | None = None) -> Diagnostic:
    """On whole lines. `message` is Markdown, and `suggestion` is their new text, without the last line end."""
    lines = {"start": {"line": place.first}, "end": {"line": place.last}}
    result: Diagnostic = {"message": message, "severity": severity, "location": {"path": place.path, "range": lines}}
    return result if suggestion is None else result | {"suggestions": [{"range": lines, "text": suggestion}]}


def finding_diagnostics(findings: Iterable[Finding], texts: Mapping[str, str], command: str) -> Iterator[Diagnostic]:
    """`texts` has the text of each file by name. They hold no suggestion, because only `fix` checks and wraps a fix."""
    checkout = Checkout()
    lines_of = lru_cache(maxsize=1)(lambda name: GitLines(texts[name]))
    for finding in findings:
        start, end = finding.span
        lines = lines_of(finding.path) if start < end else None
        numbers = (lines.number(start), lines.number(end)) if lines else (finding.line, finding.end_line)
        place = checkout.in_review(finding.path, *numbers)
        result = diagnostic(place, finding.severity.upper(), as_text(finding.message_with_cell))
        if lines and place.is_exact:
            words = {
                "start": {"line": place.first, "column": lines.byte_column(start)},
                "end": {"line": place.last, "column": lines.byte_column(end)},
            }
            result["location"] = {"path": place.path, "range": words}
        # reviewdog puts the code between angle brackets. With the slash, Markdown does not take that for a tag.
        yield result | {"code": {"value": f"{command}/{re.sub(r'[^A-Za-z0-9.-]+', '-', finding.rule)}"}}
