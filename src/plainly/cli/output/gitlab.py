"""Findings as a Code Quality report of GitLab."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from plainly.cli.output.checkout import Checkout, unicode_name
from plainly.cli.output.text import one_line
from plainly.linting.remarks import stable_ids
from plainly.oracle.finding import Finding

_SEVERITIES = {"error": "major", "warning": "minor"}


def code_quality(findings: Sequence[Finding]) -> Iterator[dict[str, object]]:
    """GitLab shows one entry for each fingerprint, and it calls an entry new if the target branch lacks that."""
    checkout = Checkout()
    placed = [replace(one, path=unicode_name(checkout.place_of(one.path).as_posix())) for one in findings]
    for finding, fingerprint in zip(placed, stable_ids(placed), strict=True):
        yield {
            "description": one_line(finding.message_with_cell),
            "check_name": one_line(finding.rule),
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {"path": finding.path, "lines": {"begin": finding.line, "end": finding.end_line}},
        }
