"""Findings for a person: the place, the source line with the words marked, and what to do."""

import os
import shutil
import sys
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

import click

from plainly.oracle.finding import Finding
from plainly.oracle.source import Lines
from plainly.terminal import printable

_COLOURS = {"error": "red", "warning": "yellow"}
_MOST_LINES = 4
_NARROWEST = 30
_CUT = "..."
_RESET = click.style("")


def show(text: str, *, err: bool = False) -> None:
    """Print styled text. The styles go only to a terminal, and they obey NO_COLOR and FORCE_COLOR."""
    stream = sys.stderr if err else sys.stdout
    wanted = os.environ.get("FORCE_COLOR") or (stream.isatty() and os.environ.get("TERM") != "dumb")
    encoding = stream.encoding or "utf-8"
    safe = text.encode(encoding, "replace").decode(encoding)
    click.echo(safe, err=err, color=bool(wanted) and not os.environ.get("NO_COLOR"))


def one_line(text: str) -> str:
    """A user's text that can neither command the terminal nor pass for a second line of output."""
    return printable(text).replace("\n", "\ufffd")


def print_findings(findings: Sequence[Finding], source_text: str, *, err: bool = False) -> None:
    """Print the findings of one text."""
    if findings:
        lines, columns = Lines(source_text), shutil.get_terminal_size((120, 24)).columns
        show("\n".join(_block(finding, source_text, lines, columns) for finding in findings), err=err)


def headline(finding: Finding) -> str:
    place = _styled(f"{one_line(finding.path)}:{finding.line}:{finding.column}:", bold=True)
    label = _styled(f"{finding.severity}[{one_line(finding.rule)}]", fg=_COLOURS[finding.severity], bold=True)
    return f"{place} {label} {one_line(finding.message_with_cell)}"


def _block(finding: Finding, source: str, lines: Lines, columns: int) -> str:
    colour = _COLOURS[finding.severity]
    rows = [headline(finding)]
    last = min(finding.end_line, finding.line + (0 if finding.whole_text else _MOST_LINES - 1), len(lines))
    digits = max(len(str(last)), 4)
    for number in range(finding.line, last + 1):
        line = lines.span(number)
        start, end = max(finding.span.start, line.start), min(finding.span.end, line.end)
        if start >= end and number > finding.line:
            continue
        room = max(columns - digits - len(" | "), _NARROWEST)
        # Only the text near the words is read, because one line can be megabytes long.
        before, marked, after = _fit(
            source[max(line.start, start - room) : start],
            source[start : min(end, start + room + 1)],
            source[end : min(line.end, end + room)],
            room,
        )
        rows.append(_gutter(str(number), digits) + before + _styled(marked, fg=colour) + after)
        indent = len(marked) - len(marked.lstrip())
        carets = _styled("^" * max(_width(marked) - indent, 1), fg=colour)
        rows.append(_gutter("", digits) + " " * (_width(before) + indent) + carets)
    return "\n".join(rows) + "\n"


def _styled(text: str, **style: Any) -> str:
    return f"{_opener(**style)}{text}{_RESET}"


@cache  # A long report has thousands of pieces in a few styles.
def _opener(**style: Any) -> str:
    return click.style("", reset=False, **style)


def _gutter(number: str, digits: int) -> str:
    return _styled(f"{number:>{digits}} | ", dim=True)


def _fit(before: str, marked: str, after: str, room: int) -> tuple[str, str, str]:
    """Cut the three parts of a line to `room` cells. The marked words get the most."""
    before, marked, after = (printable(part).replace("\t", "    ") for part in (before, marked, after))
    if _width(before + marked + after) <= room:
        return before, marked, after
    spare = room - _width(marked)
    share = max(spare // 2, spare - _width(after), room // 6)
    before = _shorten(before[::-1], share)[::-1]
    room -= _width(before)
    if _width(marked) > room - len(_CUT):
        return before, _shorten(marked + after, room), ""
    return before, marked, _shorten(after, room - _width(marked))


def _shorten(text: str, room: int) -> str:
    if _width(text) <= room:
        return text
    if text.isascii():
        return text[: max(room - len(_CUT), 0)] + _CUT
    used = len(_CUT)
    for index, character in enumerate(text):
        if (used := used + _width(character)) > room:
            return text[:index] + _CUT
    return text


def _width(text: str) -> int:
    """The cells that a text takes in a terminal."""
    if text.isascii():
        return len(text)
    shown = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in shown)
