"""Draws errors from real pages, each with the text that a reader needs to judge it."""

import random
from collections import defaultdict
from pathlib import Path, PurePath
from typing import NamedTuple

from plainly.config import Config
from plainly.digests import short_digest
from plainly.errors import PlainlyError
from plainly.linting.runner import lint_sources
from plainly.oracle.changes import identity
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span
from plainly.project.collection import Scope, collect

_CHARACTERS_AROUND = 350


class Case(NamedTuple):
    finding: Finding
    excerpt: str  # With the words of the finding in double brackets.

    @property
    def shown(self) -> str:
        """The reader gets neither the rule nor the profile."""
        return f"File: {PurePath(self.finding.path).name}\n{self.excerpt}\nRemark: {self.finding.message}"

    @property
    def key(self) -> str:
        return short_digest(self.shown)


def errors_in(folders: tuple[Path, ...], config: Config) -> list[Case]:
    collected = collect(Scope(list(map(str, folders)), baseline=False), lambda _: config)
    linted = [] if collected.errors else lint_sources(collected.sources, collected.errors, use_cache=False)
    if collected.errors:
        raise PlainlyError(collected.errors[0])
    return [
        Case(finding, _excerpt(one.source.text, finding.span))
        for one in linted
        for finding in one.findings
        if finding.severity == "error"
    ]


def draw(cases: list[Case], size: int, *, for_each_rule: bool) -> list[Case]:
    """In a seeded random order. A sentence that two pages share counts once."""
    distinct = list({identity(case.finding): case for case in cases}.values())
    generator = random.Random(0)
    groups: defaultdict[str, list[Case]] = defaultdict(list)
    for case in generator.sample(distinct, len(distinct)):
        groups[case.finding.rule if for_each_rule else ""].append(case)
    drawn = [case for group in groups.values() for case in group[:size]]
    return generator.sample(drawn, len(drawn))


def _excerpt(source: str, span: Span) -> str:
    before = source[max(span.start - _CHARACTERS_AROUND, 0) : span.start]
    after = source[span.end : span.end + _CHARACTERS_AROUND]
    return f"...{before}⟦{span.of(source)}⟧{after}..."
