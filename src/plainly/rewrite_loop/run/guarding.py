"""The judges on a rewrite from any source."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from plainly.meaning import Breach
from plainly.meaning.documents.comparison import Difference
from plainly.meaning.judges.protocol import Judge, Opinions, final_breaches


class JudgedDifference(NamedTuple):
    difference: Difference
    breaches: list[Breach]  # Those that stand after the judge.
    no_review: str = ""  # Why the judge gave no opinion.


@dataclass(frozen=True)
class JudgedVersions:
    differences: list[JudgedDifference]
    opinions: Opinions


def judge_differences(differences: Sequence[Difference], judge: Judge | None) -> JudgedVersions:
    """An exact breach is final, so its passage goes to no judge."""
    pairs = {
        str(index): replace(one.pair, id=str(index))
        for index, one in enumerate(differences)
        if judge and one.pair and not one.comparison.exact
    }
    opinions = judge.judge(list(pairs.values())) if judge and pairs else Opinions({})

    def judged(key: str, difference: Difference) -> JudgedDifference:
        breaches = final_breaches(difference.comparison, opinions.by_id.get(key))
        return JudgedDifference(difference, breaches, opinions.fault_of(key) if key in pairs else "")

    return JudgedVersions([judged(str(index), one) for index, one in enumerate(differences)], opinions)
