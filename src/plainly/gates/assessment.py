"""Finds the faults that a change adds, and applies safe fixes to its new text alone."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from plainly.digests import short_digest
from plainly.errors import BrokenDataError
from plainly.normalizer import normalize
from plainly.oracle.changes import added_findings, identity
from plainly.oracle.document import strings_of
from plainly.oracle.engine import Report, examine
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.source import Span
from plainly.settings import Settings

_MOST_REPAIRS = 10  # Each stretch costs a new parse of the whole text.


class RulesOff(NamedTuple):
    """A directive that turns rules off."""

    file: str
    name: str
    rules: tuple[str, ...]

    @property
    def fingerprint(self) -> str:
        return short_digest(self)


@dataclass(frozen=True)
class TextChange:
    name: str
    settings: Settings
    after: str
    before: str = ""
    fresh: Sequence[Span] = ()  # The stretches of `after` that hold new text, in order.
    kind: str | None = None

    @cached_property
    def report(self) -> Report:
        return self._examine(self.after)

    @cached_property
    def _old_report(self) -> Report:
        return self._examine(self.before)

    def _examine(self, text: str) -> Report:
        try:
            return examine(text, self.name, self.settings, kind=self.kind)
        except BrokenDataError:  # An agent can build a data file in steps. Its syntax is not our concern.
            return examine("", self.name, self.settings, kind=self.kind)

    @property
    def decoded_size(self) -> int:
        """Of `after`, without its escapes and without the outputs of a notebook. It costs no lint."""
        try:
            return len(strings_of(self.after, self.name, self.kind, self.settings.check).text)
        except BrokenDataError:
            return 0

    @property
    def decoded_before(self) -> str:
        return self._old_report.document.decoded.source if self.before else ""

    @property
    def old_findings(self) -> list[Finding]:
        return self._old_report.findings if self.before else []

    @cached_property
    def added_findings(self) -> list[Finding]:
        """Those that `before` lacks."""
        return _added(self, self.report, self.fresh, ())

    @cached_property
    def added_directives(self) -> list[RulesOff]:
        directives = _rules_off(self.report)
        return list(directives - _rules_off(self._old_report) if directives else ())


@dataclass(frozen=True)
class Assessment:
    name: str
    settings: Settings
    text: str  # With the repairs.
    words: int
    findings: list[Finding]  # Only those that the change adds and that no repair removed.
    fixed: list[Finding] = field(default_factory=list)
    repairs: dict[Span, str] = field(default_factory=dict)  # The new text of each fresh stretch that changed.

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if self.settings.blocks(finding.severity)]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if not self.settings.blocks(finding.severity)]

    @property
    def fixed_words(self) -> list[tuple[Finding, str]]:
        """Each fixed finding, with its words after the fix. A fix can change only a part of them."""
        return [(finding, _after_fix(finding)) for finding in self.fixed]


def assess_change(change: TextChange, *, repair: bool, old: Collection[str] = ()) -> Assessment:
    """`old` has the fingerprints of the findings in text that comes from another place."""
    report = change.report
    findings = [finding for finding in change.added_findings if fingerprint(finding) not in old]
    fixable = [span for span in change.fresh if any(_fits(finding, span) for finding in findings)] if repair else []

    text, fresh = change.after, list(change.fresh)
    fixed: list[Finding] = []
    repairs = {}
    for span in reversed(fixable[:_MOST_REPAIRS]):  # From the end, so that the earlier spans stay true.
        index, length = change.fresh.index(span), len(text)

        def choose(report: Report, index: int = index, length: int = length) -> list[Finding]:
            spans = _grown(fresh, index, len(report.document.source) - length)
            return [finding for finding in _added(change, report, spans, old) if _fits(finding, spans[index])]

        result = normalize(text, change.name, change.settings, kind=change.kind, choose=choose, only_in=[fresh[index]])
        if result.fixed:
            text, report = result.text, result.report
            fresh[:] = _grown(fresh, index, len(text) - length)
            repairs[span] = fresh[index].of(text)
            fixed = result.fixed + fixed
    if repairs:
        findings = _added(change, report, fresh, old)
    return Assessment(change.name, change.settings, text, report.document.word_count, findings, fixed, repairs)


def removed_fingerprints(change: TextChange) -> list[str]:
    """Of the findings that a change takes out. They hold no text, so a session can keep them."""
    removed = added_findings(change.report.findings, change.old_findings)
    return [fingerprint(finding) for finding in removed if not finding.whole_text]


def fingerprint(finding: Finding) -> str:
    return short_digest(identity(finding))


def _rules_off(report: Report) -> Counter[RulesOff]:
    document = report.document
    return Counter(RulesOff(document.path, name, rules) for name, rules, _ in document.directives if "disable" in name)


def _added(change: TextChange, report: Report, fresh: Sequence[Span], old: Collection[str]) -> list[Finding]:
    """Of two equal sentences, the one in new text is the added one."""
    is_fresh = bytearray(len(report.document.source) + 1)
    for start, end in fresh:
        is_fresh[start:end] = b"\1" * (end - start)
    oldest_first = sorted(report.findings, key=lambda finding: is_fresh[finding.span.start])
    added = added_findings(change.old_findings, oldest_first)
    return sorted((one for one in added if fingerprint(one) not in old), key=lambda one: one.span)


def _after_fix(finding: Finding) -> str:
    start, end = finding.span
    edits = [edit for edit in (finding.fix.edits if finding.fix else ()) if edit.span.overlaps(finding.span)]
    inside = [Edit(Span(max(span.start - start, 0), min(span.end, end) - start), text) for span, text in edits]
    return " ".join(apply_edits(finding.words, inside).split())


def _fits(finding: Finding, span: Span) -> bool:
    return finding.fix is not None and all(span.contains(edit.span) for edit in finding.fix.edits)


def _grown(spans: Sequence[Span], index: int, growth: int) -> list[Span]:
    start, end = spans[index]
    later = (Span(span.start + growth, span.end + growth) for span in spans[index + 1 :])
    return [*spans[:index], Span(start, end + growth), *later]
