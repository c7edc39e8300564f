"""The option --vale, and what a command says about Vale."""

from collections.abc import Iterable

import click

from plainly.cli.output.messages import tell
from plainly.cli.output.text import one_line
from plainly.oracle.finding import Finding

vale_option = click.option(
    "--vale/--no-vale",
    default=None,
    help="Also run Vale with the project's .vale.ini, and take its alerts as findings.",
)


def tell_conflicts(findings: Iterable[Finding]) -> None:
    for note in dict.fromkeys(finding.conflict for finding in findings if finding.conflict):
        tell(one_line(f"plainly: {note}"))
