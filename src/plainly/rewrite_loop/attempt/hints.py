"""Exact words for the repair of a finding. A model follows them better than a general rule."""

import re

from plainly.oracle.document import Document
from plainly.oracle.engine import judge
from plainly.oracle.finding import Finding, Fix, edited_part
from plainly.oracle.source import Span
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.suggestions import suggestions

_WORD_BEFORE = re.compile(r"\S*\Z")
_WORD_AFTER = re.compile(r"\S*(?: [^\W\d_]+)?")
_LONGEST_WORD = 40
_LONGEST_HINT = 80

Hint = tuple[str, str]
"""The old words and the new words."""

Hints = dict[tuple[str, Span], list[Hint]]
"""By the rule and the place of a finding. The list is empty if the hint of another finding repairs this one too."""


def hints_for(state: State) -> Hints:
    document = state.read(state.text)
    findings = judge(document, state.settings, unsafe_fixes=True).findings
    hints = {(one.rule, one.span): [hint] for one in findings if one.fix and (hint := _hint(document.source, one.fix))}
    if state.settings.rewrite.small_model:
        return hints | _suggested(
            [one for one in state.blocking(findings) if (one.rule, one.span) not in hints], document
        )
    return hints


def _suggested(findings: list[Finding], document: Document) -> Hints:
    hints: Hints = {}
    repaired = Span(0, 0)
    for finding in findings:
        sentence = document.sentence_at(finding.span.start)
        if finding.rule.endswith("-tense") and finding.span.overlaps(repaired):  # As in "may have been running".
            hints[finding.rule, finding.span] = []
        elif sentence and (changes := suggestions(finding, sentence)):
            hints[finding.rule, finding.span] = [
                (sentence.shown(first.start, last.end), new) for first, last, new in changes
            ]
            repaired = sentence.span(changes[0].first.start, changes[0].last.end)
    return hints


def _hint(text: str, fix: Fix) -> Hint | None:
    start, end = min(edit.span.start for edit in fix.edits), max(edit.span.end for edit in fix.edits)
    before = _WORD_BEFORE.search(text, max(start - _LONGEST_WORD, 0), start)
    after = _WORD_AFTER.match(text, end)
    assert before and after  # Both patterns match the empty text.
    part = Span(before.start(), after.end())
    old = part.of(text)
    if len(old) > _LONGEST_HINT or "\n" in old:
        return None
    return old, edited_part(text, part, fix.edits)
