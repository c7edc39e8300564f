"""Findings as workflow commands, which GitHub Actions shows as notes on the lines of a pull request."""

from collections.abc import Iterator, Sequence

from plainly.cli.output.checkout import Checkout
from plainly.cli.output.messages import counted
from plainly.cli.output.text import headline
from plainly.oracle.finding import Finding
from plainly.terminal import printable

_MOST_OF_EACH_LEVEL = 10  # For one step. GitHub drops the others without a word.
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def annotations(findings: Sequence[Finding], by_importance: Sequence[int], errors: Sequence[str]) -> Iterator[str]:
    """A finding over the limit is only a line of the log."""
    # A file that nothing checked matters most. Standard error lists each one too.
    room = {"error": _MOST_OF_EACH_LEVEL - len(errors), "warning": _MOST_OF_EACH_LEVEL}
    shown, cut = list[int](), list[int]()
    for index in by_importance:
        level = findings[index].severity
        (shown if room[level] > 0 else cut).append(index)
        room[level] -= 1

    checkout = Checkout()
    yield from (_annotation(findings[index], checkout) for index in sorted(shown))
    yield from (f"::error title=plainly::{_escaped(error, _IN_MESSAGE)}" for error in errors[:_MOST_OF_EACH_LEVEL])
    # The runner takes "::" at the start of a line for a command, and "##[" in any place.
    yield from (f"- {headline(findings[index])}".replace("##[", "## [") for index in sorted(cut))
    if over := [counted(-left, f"more {level}") for level, left in room.items() if left < 0]:
        yield (
            f"::notice title=plainly::GitHub shows only {_MOST_OF_EACH_LEVEL} annotations of each level. "
            f"The log of this step lists {' and '.join(over)}."
        )


def _annotation(finding: Finding, checkout: Checkout) -> str:
    place = checkout.in_review(finding.path, finding.line, finding.end_line)
    properties = {"title": f"plainly ({finding.rule})", "file": place.path, "line": place.first, "endLine": place.last}
    if finding.line == finding.end_line and place.is_exact:  # GitHub takes columns only on a single line.
        properties |= {"col": finding.column, "endColumn": finding.end_column}
    listed = ",".join(f"{name}={_escaped(str(value), _IN_PROPERTY)}" for name, value in properties.items())
    # The log shows only the message, so the message has the place too.
    message = f"{finding.path}:{place.first}:{finding.column}: {finding.message_with_cell}"
    return f"::{finding.severity} {listed}::{_escaped(message, _IN_MESSAGE)}"


def _escaped(text: str, codes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(codes)))
