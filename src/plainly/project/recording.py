"""Brings a baseline up to date with the findings of a run."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from plainly.oracle.changes import added_findings, identity
from plainly.oracle.finding import Finding
from plainly.oracle.rule_set import RuleSet
from plainly.project.baseline import Baseline, BaselineEntry
from plainly.project.source import Source


class Update(NamedTuple):
    baseline: Baseline
    new: int  # The findings that the old baseline does not have.
    removed: int


def updated(old: Baseline, linted: Mapping[Source, list[Finding]], covered: Sequence[Path], *, prune: bool) -> Update:
    """Under the `covered` paths, a file that was not linted loses its entries. With `prune`, no new finding gets in."""
    places = [Path(os.path.realpath(path)) for path in covered]
    entries = {
        name: kept for name, kept in old.entries.items() if not any(map((old.root / name).is_relative_to, places))
    }
    new_count = 0
    for source, findings in linted.items():
        path = Path(source.name)
        name = old.name_of(path)
        new = set(added_findings(old.recorded(path, findings), findings))
        new_count += sum(finding in new for finding in findings)
        # So `--select` changes the entries of those rules alone.
        ran = {rule.id for rule, _ in RuleSet.of(source.settings).active()}
        kept = [entry for entry in old.entries.get(name, ()) if entry.rule not in ran]
        kept += [BaselineEntry(name, *identity(finding)) for finding in findings if not (prune and finding in new)]
        if kept or name in old.entries:
            entries[name] = kept
    baseline = Baseline(old.root, entries)
    return Update(baseline, new_count, max(0, len(old) + (0 if prune else new_count) - len(baseline)))
