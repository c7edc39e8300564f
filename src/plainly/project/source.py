"""One text to work on, with what it takes to tell its new findings from its old ones."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from plainly.errors import PlainlyError
from plainly.oracle.changes import added_findings
from plainly.oracle.finding import Finding
from plainly.project.baseline import Baseline
from plainly.settings import Settings

if TYPE_CHECKING:
    from plainly.oracle.engine import Report


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    path: Path | None  # None for standard input.
    text: str
    kind: str | None
    settings: Settings
    earlier: tuple[str, ...] = ()  # The versions before the change, for --diff and --staged.
    baseline: Baseline | None = None

    def new_findings(self, findings: list[Finding], earlier: Iterable[Sequence[Finding]]) -> list[Finding]:
        """The findings of `text` that are in neither the baseline nor the findings of an earlier version."""
        known = list(earlier)
        if self.baseline:
            known.append(self.baseline.recorded(Path(self.name), findings))
        new = set(findings).intersection(*(added_findings(old, findings) for old in known))
        return [finding for finding in findings if finding in new]

    def choose(self, report: "Report") -> list[Finding]:
        """The new findings in a report on `text`, or on a fixed or rewritten version of it."""
        if not report.findings or not (self.earlier or self.baseline):
            return report.findings
        if report.document.source == self.text:
            return self.new_findings(report.findings, self._earlier_findings)
        return added_findings(self._old_findings, report.findings)

    def findings(self) -> list[Finding]:
        """The new findings of `text`."""
        return self.new_findings(self._findings_of(self.text), self._earlier_findings)

    def has_new_findings(self) -> bool:
        return bool(self.findings())

    @cached_property
    def _old_findings(self) -> list[Finding]:
        """As they stand in `text`, which is nearer to a rewrite of it than the earlier versions are."""
        findings = self._findings_of(self.text)
        new = set(self.new_findings(findings, self._earlier_findings))
        return [finding for finding in findings if finding not in new]

    @cached_property
    def _earlier_findings(self) -> list[list[Finding]]:
        findings = []
        for text in self.earlier:
            with suppress(PlainlyError):  # A version that cannot be linted excuses nothing.
                findings.append(self._findings_of(text))
        return findings

    def _findings_of(self, text: str) -> list[Finding]:
        from plainly.oracle.engine import examine

        return examine(text, self.name, self.settings, kind=self.kind).findings
