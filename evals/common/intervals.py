"""Figures with 95% intervals."""

import math
import random
from collections.abc import Callable, Sequence
from statistics import NormalDist, quantiles
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_Z = NormalDist().inv_cdf(0.975)
_RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def show(self, spec: str = ".2f") -> str:
        """For example `0.81 (0.70 to 0.89)`. The spec `.0%` gives percentages."""
        if math.isnan(self.value):
            return "no data"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


NO_DATA = Estimate(math.nan, math.nan, math.nan)


def wilson(hits: int, total: int) -> Estimate:
    """The share of independent trials that hit."""
    if not total:
        return NO_DATA
    center = (hits + _Z**2 / 2) / (total + _Z**2)
    radius = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    share = hits / total
    # Rounding can put a bound just past the share, at 0 and at 1.
    return Estimate(share, max(0.0, min(center - radius, share)), min(1.0, max(center + radius, share)))


def bootstrap(samples: Sequence[T], statistic: Callable[[Sequence[T]], float]) -> Estimate:
    """A percentile interval, with a fixed seed. A statistic gives NaN where it has no value."""
    if not samples or math.isnan(value := statistic(samples)):
        return NO_DATA
    generator = random.Random(0)
    values = [statistic(generator.choices(samples, k=len(samples))) for _ in range(_RESAMPLES)]
    cuts = quantiles([value for value in values if not math.isnan(value)], n=40, method="inclusive")
    return Estimate(value, cuts[0], cuts[-1])


def ratio(pairs: Sequence[tuple[float, float]]) -> Estimate:
    """The sum of the first values over the sum of the second ones, such as errors over words.

    One pair is one document. The interval draws whole documents, because the counts in one are not independent.
    """
    return bootstrap(pairs, pooled)


def pooled(pairs: Sequence[tuple[float, float]]) -> float:
    whole = sum(below for _, below in pairs)
    return sum(above for above, _ in pairs) / whole if whole else math.nan
