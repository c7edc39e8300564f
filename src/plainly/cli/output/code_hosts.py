"""The formats for a code host, which `lint` and `guard` share. Each one loads only when a run asks for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plainly.cli.output.json_stream import print_document
from plainly.cli.output.text import show
from plainly.oracle.finding import Finding

HOST_FORMATS = ("github", "gitlab", "rdjson")


class HostReport(NamedTuple):
    command: str
    findings: Sequence[Finding]
    by_importance: Sequence[int]  # The indexes of `findings`.
    errors: Sequence[str]
    texts: Mapping[str, str]  # By the name of the file. Only a finding that marks words needs one.


def print_for_host(output: str, report: HostReport) -> None:
    if output == "github":
        from plainly.cli.output.github import annotations

        for line in annotations(report.findings, report.by_importance, report.errors):
            show(line)
    elif output == "gitlab":
        from plainly.cli.output.gitlab import code_quality

        print_document(code_quality(report.findings))
    else:
        from plainly.cli.output.rdjson import finding_diagnostics, print_diagnostics

        print_diagnostics(finding_diagnostics(report.findings, report.texts, report.command))
