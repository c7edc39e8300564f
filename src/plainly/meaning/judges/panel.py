"""Several judges as one."""

from collections.abc import Sequence

from plainly.errors import PlainlyError
from plainly.meaning.judges.protocol import Judge, Opinion, Opinions, Pair
from plainly.writer_protocol import Usage


class Panel:
    """Each judge can refuse a pair, and only the last can pass it. A judge that fails gives no more opinions.

    It never raises `PlainlyError`, so that its caller loses no candidate.
    """

    def __init__(self, judges: Sequence[Judge]) -> None:
        self._judges = judges
        self._failures: dict[Judge, PlainlyError] = {}

    def judge(self, pairs: Sequence[Pair]) -> Opinions:
        refusals: dict[str, Opinion] = {}
        usage, error, last = Usage(), None, Opinions({})
        for judge in self._judges:
            last = self._ask(judge, [pair for pair in pairs if pair.id not in refusals])
            refusals |= {key: one for key, one in last.by_id.items() if one.reads_worse or not one.same_meaning}
            usage, error = usage + last.usage, error or last.error
        by_id = {**last.by_id, **refusals}
        return Opinions(
            by_id, usage, {pair.id: last.fault_of(pair.id) for pair in pairs if pair.id not in by_id}, error
        )

    def _ask(self, judge: Judge, pairs: Sequence[Pair]) -> Opinions:
        if pairs and judge not in self._failures:
            try:
                return judge.judge(pairs)
            except PlainlyError as error:
                self._failures[judge] = error
        return Opinions({}, error=self._failures.get(judge))
