"""Adds up the observations: how often each gate blocks, and how often the user calls a rule wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

from plainly.gates.observations import Observation, Outcome


@dataclass(frozen=True)
class GateFigures:
    gate: str
    decisions: int
    outcomes: dict[str, int]
    block_rate: float


@dataclass(frozen=True)
class RuleFigures:
    rule: str
    findings: int
    share: float
    reviewed: int
    false_positive_rate: float | None  # Of the reviewed findings.


@dataclass(frozen=True)
class Figures:
    decisions: int
    block_rate: float | None
    gates: list[GateFigures]
    rules: list[RuleFigures]  # The most frequent first.


def add_up(observations: Iterable[Observation], marks: Mapping[tuple[str, int], bool]) -> Figures:
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    findings: Counter[str] = Counter()
    judged: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for observation in observations:
        outcomes[observation.gate][observation.outcome] += 1
        for index, finding in enumerate(observation.findings):
            findings[finding.rule] += 1
            if (correct := marks.get((observation.id, index))) is not None:
                judged[finding.rule][correct] += 1
    everything = sum(outcomes.values(), Counter[str]())
    gates = [
        GateFigures(
            gate, counts.total(), {name: counts[name] for name in get_args(Outcome)}, counts["blocked"] / counts.total()
        )
        for gate, counts in sorted(outcomes.items())
    ]
    rules = [
        RuleFigures(
            rule,
            count,
            count / findings.total(),
            judged[rule].total(),
            _rate(judged[rule][False], judged[rule].total()),
        )
        for rule, count in findings.most_common()
    ]
    return Figures(everything.total(), _rate(everything["blocked"], everything.total()), gates, rules)


def _rate(part: int, whole: int) -> float | None:
    return part / whole if whole else None
