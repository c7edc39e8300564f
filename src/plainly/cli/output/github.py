"""Findings as workflow commands, which GitHub Actions shows as notes on the lines of a pull request."""

from collections.abc import Iterator
from functools import cache

from plainly.cli.output.checkout import Checkout
from plainly.cli.output.lint_run import LintRun
from plainly.terminal import printable

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def annotations(run: LintRun) -> Iterator[str]:
    place_of = cache(Checkout().place_of)
    for finding in run.findings:
        properties = {
            "title": f"plainly ({finding.rule})",
            "file": place_of(finding.path).as_posix(),
            "line": finding.line,
            "endLine": finding.end_line,
        }
        if finding.line == finding.end_line:  # GitHub takes columns only on a single line.
            properties |= {"col": finding.column, "endColumn": finding.end_column}
        listed = ",".join(f"{name}={_escaped(str(value), _IN_PROPERTY)}" for name, value in properties.items())
        # The log shows only the message, so the message has the place too.
        message = f"{finding.path}:{finding.line}:{finding.column}: {finding.message}"
        yield f"::{finding.severity} {listed}::{_escaped(message, _IN_MESSAGE)}"
    for error in run.collected.errors:
        yield f"::error title=plainly::{_escaped(error, _IN_MESSAGE)}"


def _escaped(text: str, codes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(codes)))
