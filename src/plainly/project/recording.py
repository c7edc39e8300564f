"""Brings a baseline up to date with the findings of a run."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from plainly.oracle.changes import added_findings, identity
from plainly.oracle.finding import Finding
from plainly.oracle.rule_set import RuleSet
from plainly.project.baseline import Baseline, BaselineEntry
from plainly.project.source import Source


class Update(NamedTuple):
    baseline: Baseline
    added: int
    left_out: int  # The new findings that did not get in.
    removed: int


def updated(
    old: Baseline,
    linted: Mapping[Source, list[Finding]],
    covered: Sequence[Path],
    admits: Callable[[Source, Finding], bool],
) -> Update:
    """Under the `covered` paths, a file that was not linted loses its entries. `admits` chooses the new findings."""
    places = [Path(os.path.realpath(path)) for path in covered]
    entries = {
        name: kept for name, kept in old.entries.items() if not any(map((old.root / name).is_relative_to, places))
    }
    added = left_out = 0
    for source, findings in linted.items():
        path = Path(source.name)
        name = old.name_of(path)
        new = set(added_findings(old.recorded(path, findings), findings))
        taken = [finding for finding in findings if finding not in new or admits(source, finding)]
        added += sum(finding in new for finding in taken)
        left_out += len(findings) - len(taken)
        # So `--select` changes the entries of those rules alone.
        ran = {rule.id for rule, _ in RuleSet.of(source.settings).active()}
        # Only a rule of Vale has a dot. `is_vale_rule` is for a name that a user types, and misses some.
        ran |= {entry.rule for entry in old.entries.get(name, ()) if source.settings.vale.target and "." in entry.rule}
        kept = [entry for entry in old.entries.get(name, ()) if entry.rule not in ran]
        kept += [BaselineEntry(name, *identity(finding)) for finding in taken]
        if kept or name in old.entries:
            entries[name] = kept
    baseline = Baseline(old.root, entries)
    return Update(baseline, added, left_out, max(0, len(old) + added - len(baseline)))
