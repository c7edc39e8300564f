"""All that one run of `plainly lint` has to tell. Each format shows this value."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from plainly.linting.remarks import Remark, stable_ids
from plainly.linting.runner import Linted
from plainly.oracle.finding import Finding
from plainly.oracle.finding_json import finding_json
from plainly.project.collection import Collected


class LintSummary(NamedTuple):
    """The field names are public, as keys of the JSON."""

    files: int
    words: int
    errors: int
    warnings: int
    fixable: int
    old: int  # The findings that the baseline, --diff or --staged leave out.
    errors_per_100_words: float


class RuleCount(NamedTuple):
    """The field names are public, as keys of the JSON."""

    rule: str
    severity: str
    findings: int
    fixable: int


@dataclass(frozen=True)
class LintRun:
    collected: Collected
    files: list[Linted]
    remarks: list[tuple[str, Remark]]  # From --merge, each with the name of its file.

    @classmethod
    def of(cls, collected: Collected, files: list[Linted], remarks: Sequence[tuple[str, Remark]] = ()) -> Self:
        for file in files:
            collected.skipped_paragraphs.update(file.skipped_paragraphs)
        # A reviewer can send our findings back. Ours count once, and only the oracle can resolve them.
        ours = set(stable_ids(finding for file in files for finding in file.findings)) if remarks else set()
        return cls(collected, files, [(origin, remark) for origin, remark in remarks if remark.id not in ours])

    @cached_property
    def merged(self) -> list[Finding]:
        return [remark.as_finding(origin) for origin, remark in self.remarks if not remark.resolved]

    @cached_property
    def findings(self) -> list[Finding]:
        return [finding for file in self.files for finding in file.findings] + self.merged

    @cached_property
    def blocks(self) -> list[bool]:
        """For each of `findings`, whether it fails the run."""
        ours = [file.source.settings.blocks(finding.severity) for file in self.files for finding in file.findings]
        return ours + [self.collected.config.settings.blocks(finding.severity) for finding in self.merged]

    @property
    def is_clean(self) -> bool:
        return not any(self.blocks)

    @cached_property
    def by_importance(self) -> list[int]:
        """The indexes of `findings`: errors, warnings that block, and the rest. In each group, the files take turns."""
        seen: Counter[tuple[str, str]] = Counter()
        ranks = []
        for finding, blocks in zip(self.findings, self.blocks, strict=True):
            seen[finding.path, finding.severity] += 1
            ranks.append((finding.severity != "error", not blocks, seen[finding.path, finding.severity]))
        return sorted(range(len(ranks)), key=ranks.__getitem__)

    @cached_property
    def summary(self) -> LintSummary:
        words = sum(file.words for file in self.files)
        errors = sum(finding.severity == "error" for finding in self.findings)
        return LintSummary(
            files=len(self.files),
            words=words,
            errors=errors,
            warnings=len(self.findings) - errors,
            fixable=sum(finding.fix is not None for finding in self.findings),
            old=sum(file.old for file in self.files),
            errors_per_100_words=round(100 * errors / words, 2) if words else 0.0,
        )

    @property
    def rule_counts(self) -> list[RuleCount]:
        """The most frequent first. A rule has two rows if its level differs between paths."""
        found = Counter((finding.rule, finding.severity) for finding in self.findings)
        fixable = Counter((finding.rule, finding.severity) for finding in self.findings if finding.fix)
        return [RuleCount(*key, found[key], fixable[key]) for key in sorted(found, key=lambda key: (-found[key], key))]


def lint_json(run: LintRun, *, statistics: bool) -> dict[str, object]:
    """The keys are public. Each long list is an iterator, so a printer needs no copy of it."""
    document: dict[str, object] = {
        "findings": map(finding_json, run.findings),
        "summary": run.summary._asdict(),
        "skipped": (item._asdict() for item in run.collected.skipped),
        "skipped_paragraphs": dict(run.collected.skipped_paragraphs),
        "errors": run.collected.errors,
    }
    return document | {"statistics": (row._asdict() for row in run.rule_counts)} if statistics else document
