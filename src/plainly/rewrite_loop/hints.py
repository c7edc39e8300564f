"""Turns the unsafe fix of a finding into a hint. A model follows exact words better than a general rule."""

import re

from plainly.oracle.engine import judge
from plainly.oracle.finding import Edit, Fix, apply_edits
from plainly.oracle.source import Span
from plainly.rewrite_loop.state import State

_WORD_BEFORE = re.compile(r"\S*\Z")
_WORD_AFTER = re.compile(r"\S*(?: [^\W\d_]+)?")
_LONGEST_WORD = 40
_LONGEST_HINT = 80


Hints = dict[tuple[str, Span], tuple[str, str]]
"""The old words and the new words, by the rule and the place of a finding."""


def hints_for(state: State) -> Hints:
    text = state.text
    findings = judge(state.read(text), state.settings, unsafe_fixes=True).findings
    return {(one.rule, one.span): hint for one in findings if one.fix and (hint := _hint(text, one.fix))}


def _hint(text: str, fix: Fix) -> tuple[str, str] | None:
    start, end = min(edit.span.start for edit in fix.edits), max(edit.span.end for edit in fix.edits)
    before = _WORD_BEFORE.search(text, max(start - _LONGEST_WORD, 0), start)
    after = _WORD_AFTER.match(text, end)
    assert before and after  # Both patterns match the empty text.
    start, old = before.start(), text[before.start() : after.end()]
    if len(old) > _LONGEST_HINT or "\n" in old:
        return None
    return old, apply_edits(old, [Edit(Span(span.start - start, span.end - start), new) for span, new in fix.edits])
