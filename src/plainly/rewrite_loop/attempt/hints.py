"""Exact words for the repair of a finding. A small model follows them better than a general rule."""

import re

from plainly.oracle.engine import Report, judge
from plainly.oracle.finding import Finding, Fix, edited_part
from plainly.oracle.source import Span
from plainly.oracle.strings.string_map import StringMap
from plainly.rewrite_loop.referee.state import State

_WORD_BEFORE = re.compile(r"\S*\Z")
_WORD_AFTER = re.compile(r"\S*(?: [^\W\d_]+)?")
_LONGEST_WORD = 40
_LONGEST_HINT = 80

Hint = tuple[str, str]
"""The old words and the new words."""

Hints = dict[tuple[str, Span], list[Hint]]
"""By the rule and the place of a finding. The list is empty if the hint of another finding changes the same words."""


def hints_for(state: State) -> Hints:
    report = judge(state.read(state.text), state.settings, unsafe_fixes=True)
    findings, strings = report.findings, report.document.strings
    hints = {(one.rule, one.span): [hint] for one in findings if one.fix and (hint := _hint(strings, one.fix))}
    return hints | _of_the_rules([one for one in state.blocking(findings) if (one.rule, one.span) not in hints], report)


def _of_the_rules(findings: list[Finding], report: Report) -> Hints:
    hints: Hints = {}
    reworded = Span(0, 0)
    for finding in filter(report.hinters.__contains__, findings):
        # As in "may have been running", one change takes the words of several findings.
        if finding.span.overlaps(reworded) and not finding.span.contains(reworded):
            hints[finding.rule, finding.span] = []
        elif changes := list(report.hinters[finding]()):
            hints[finding.rule, finding.span] = [(change.old, change.new) for change in changes]
            reworded = changes[0].span
    return hints


def _hint(strings: StringMap, fix: Fix) -> Hint | None:
    text, edits = strings.text, list(map(strings.read, fix.edits))
    start, end = min(edit.span.start for edit in edits), max(edit.span.end for edit in edits)
    before = _WORD_BEFORE.search(text, max(start - _LONGEST_WORD, 0), start)
    after = _WORD_AFTER.match(text, end)
    assert before and after  # Both patterns match the empty text.
    part = Span(before.start(), after.end())
    old = part.of(text)
    if len(old) > _LONGEST_HINT or "\n" in old:
        return None
    return old, edited_part(text, part, edits)
