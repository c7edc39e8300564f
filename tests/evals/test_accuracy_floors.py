"""The accuracy must not fall. Each floor is a little under the figure in docs/benchmarks.md.

If a test fails, look for the cause in the tuning data. A person who reads these rows spoils the published figures.
"""

from statistics import mean

import pytest

import plainly
from evals.common import DATA
from evals.common.records import read_records
from evals.common.store import ResultStore
from evals.guard.pairs import Pair
from evals.oracle.accuracy import GRAMMAR, LEXICAL, Tally, score


def test_each_rule_keeps_its_precision_and_its_recall(tmp_path):
    score(DATA / "sentences.jsonl", GRAMMAR + LEXICAL, tmp_path, show_faults=False)
    tallies = ResultStore(tmp_path / "sentences.jsonl", Tally).results
    assert set(tallies) == {*GRAMMAR, *LEXICAL}
    for rule, tally in tallies.items():
        floor = 0.94 if rule in GRAMMAR else 1
        assert tally.precision.value >= floor, rule
        assert tally.recall.value >= floor, rule


@pytest.mark.parametrize(("name", "least_caught", "most_refused"), [("guard", 0.82, 0.06), ("subtle", 0.62, 0.06)])
def test_the_guard_keeps_its_rates(name, least_caught, most_refused):
    refusals = {True: [], False: []}
    for pair in read_records(DATA / f"{name}.jsonl", Pair):
        refusals[pair.faithful].append(bool(plainly.guard(pair.source, pair.rewrite)))
    assert mean(refusals[False]) >= least_caught
    assert mean(refusals[True]) <= most_refused
