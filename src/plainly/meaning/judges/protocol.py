"""What a judge gets, what it answers, and what its answer can change."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Struct

from plainly.errors import PlainlyError
from plainly.meaning.breach import Breach, Comparison
from plainly.oracle.finding import Finding
from plainly.writer_protocol import Usage


class Pair(Struct, frozen=True):
    """A rewrite that passed the exact checks."""

    id: str
    original: str
    candidate: str
    before: str = ""  # The text of the page on each side of the passage.
    after: str = ""
    questions: tuple[str, ...] = ()  # The breaches of the grammar checks.
    demands: tuple[str, ...] = ()  # What the team's own rules say about the original.


def demands_of(findings: Iterable[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f'At "{one.words}": {one.instruction}' for one in findings if one.is_teams))


class Opinion(Struct, frozen=True):
    same_meaning: bool
    reads_worse: bool = False
    reason: str = ""  # For the writer, if the judge refuses the rewrite.
    clears: tuple[str, ...] | None = None  # The kinds of breach that a pass clears. None is each kind.


@dataclass(frozen=True)
class Opinions:
    by_id: Mapping[str, Opinion]  # A pair has none if the answer was absent or unusable.
    usage: Usage = field(default_factory=Usage)
    faults: Mapping[str, str] = field(default_factory=dict)  # Why a pair has none, by id.
    error: PlainlyError | None = None  # What stopped the judge. The opinions from before that still count.

    def fault_of(self, pair_id: str) -> str:
        """Empty if the pair has an opinion."""
        if pair_id in self.by_id:
            return ""
        return self.faults.get(pair_id) or str(self.error or "The judge has no opinion on this passage.")


def joined(parts: Sequence[Opinions]) -> Opinions:
    """The parts are on different pairs."""
    return Opinions(
        {key: opinion for part in parts for key, opinion in part.by_id.items()},
        sum((part.usage for part in parts), Usage()),
        {key: fault for part in parts for key, fault in part.faults.items()},
        next((part.error for part in parts if part.error), None),
    )


class Judge(Protocol):
    def judge(self, pairs: Sequence[Pair]) -> Opinions:
        """Several threads can call this at once."""
        ...


def final_breaches(comparison: Comparison, opinion: Opinion | None) -> list[Breach]:
    """With no opinion, the verdict of the guard stands."""
    if opinion is None or comparison.exact:
        return comparison.breaches
    if not opinion.same_meaning:
        return [Breach("meaning", opinion.reason), *comparison.grammar]
    if opinion.reads_worse:
        return [Breach("worse", opinion.reason)]
    return [one for one in comparison.grammar if opinion.clears is not None and one.kind not in opinion.clears]
