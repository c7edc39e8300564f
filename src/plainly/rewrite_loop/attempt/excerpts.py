"""The part of a passage that a request shows.

A small model copies a text in which most sentences are good, and it gives the same answer to the same list of findings.
So it sees only the failing sentences, and after a refusal only one finding. Each other model sees the whole passage.
"""

from collections.abc import Mapping
from typing import NamedTuple

from plainly.oracle.finding import Finding
from plainly.oracle.rule_set import RuleSet
from plainly.rewrite_loop.referee.state import Passage, State


class Excerpt(NamedTuple):
    passage: Passage
    findings: tuple[Finding, ...]
    text: str
    before: str = ""
    after: str = ""


def excerpt_of(passage: Passage, state: State) -> Excerpt:
    text, findings = passage.text, tuple(passage.open_findings)
    if not state.settings.rewrite.small_model or not findings or RuleSet.of(state.settings).needs_paragraph(findings):
        return Excerpt(passage, findings, text)
    if passage.refusal:
        findings = (findings[-state.attempt % len(findings)],)
    first, last = findings[0].context, findings[-1].context
    # The sentence of a finding has no markup, so it can differ from the text of the passage.
    if text.count(first) != 1 or text.count(last) != 1:
        return Excerpt(passage, findings, text)
    start, end = text.index(first), text.index(last) + len(last)
    return Excerpt(passage, findings, text[start:end], text[:start], text[end:])


def whole_passages(state: State, answers: Mapping[str, str]) -> dict[str, str]:
    """Each answer, with the rest of its passage around it."""
    excerpts = (excerpt_of(passage, state) for passage in state.offered_passages if passage.id in answers)
    return {one.passage.id: one.before + answers[one.passage.id] + one.after for one in excerpts}
