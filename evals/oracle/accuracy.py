"""Precision and recall of each rule on labelled sentences."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

import plainly
from evals.common.charts import bar_chart
from evals.common.intervals import Estimate, wilson
from evals.common.records import read_inputs
from evals.common.store import fresh_store
from evals.common.tables import markdown_table
from plainly.files import write_text
from plainly.oracle.rule_set import RuleSet
from plainly.settings import Settings

_RULES = RuleSet.of(Settings())
GRAMMAR = ("perfect-tense", "progressive-tense", "passive-voice", "ing-clause", "ing-opener", "trailing-condition")
LEXICAL = ("contraction", "banned-modal", "semicolon", "latin-abbrev")


class Row(msgspec.Struct):
    id: str
    text: str
    rules: list[str]  # Those that the sentence breaks.
    unsure: list[str] = []  # Those that this row does not score.


class Tally(msgspec.Struct):
    """The ids of the rows, by what one rule did with them."""

    right: list[str] = []
    wrong: list[str] = []
    missed: list[str] = []

    @property
    def precision(self) -> Estimate:
        return wilson(len(self.right), len(self.right) + len(self.wrong))

    @property
    def recall(self) -> Estimate:
        return wilson(len(self.right), len(self.right) + len(self.missed))


def score(data: Path, rules: Sequence[str], folder: Path, *, show_faults: bool) -> str:
    """Store the raw results, the report and a chart, and return the report."""
    rows = read_inputs(data, Row)
    tallies = _tally(rows, [_RULES.find(name).id for name in rules])
    store = fresh_store(data, len(rows), folder, Tally)
    for rule, tally in tallies.items():
        store.add(rule, tally)
    report = f"{_table(tallies)}\n\n{len(rows)} sentences of {data.name}, with 95% Wilson intervals. {store.origin}\n"
    write_text(store.path.with_suffix(".md"), report)
    _chart(store.path.with_suffix(".svg"), tallies)
    return report + (_faults(rows, tallies) if show_faults else "")


def _tally(rows: list[Row], rules: list[str]) -> dict[str, Tally]:
    tallies = {rule: Tally() for rule in rules}
    for row in rows:
        found = {finding.rule for finding in plainly.lint(row.text + "\n", "sentence.md", select=rules)}
        labelled, unsure = ({_RULES.find(name).id for name in names} for names in (row.rules, row.unsure))
        for rule in tallies.keys() & (found | labelled) - unsure:
            tally = tallies[rule]
            (tally.missed if rule not in found else tally.right if rule in labelled else tally.wrong).append(row.id)
    return tallies


def _table(tallies: dict[str, Tally]) -> str:
    grammar = [tally for rule, tally in tallies.items() if rule in GRAMMAR]
    pooled = Tally(
        [row for tally in grammar for row in tally.right],
        [row for tally in grammar for row in tally.wrong],
        [row for tally in grammar for row in tally.missed],
    )
    lines = tallies | {"grammar rules, pooled": pooled} if len(grammar) > 1 else tallies
    return markdown_table(
        ("Rule", "Right", "Wrong", "Missed", "Precision", "Recall"),
        (
            (name, len(t.right), len(t.wrong), len(t.missed), t.precision.show(".3f"), t.recall.show(".3f"))
            for name, t in lines.items()
        ),
    )


def _chart(path: Path, tallies: dict[str, Tally]) -> None:
    series = {
        "precision": {rule: tally.precision for rule, tally in tallies.items()},
        "recall": {rule: tally.recall for rule, tally in tallies.items()},
    }
    bar_chart(path, "The oracle on labelled sentences", series, percent=True)


def _faults(rows: list[Row], tallies: dict[str, Tally]) -> str:
    texts = {row.id: row.text for row in rows}
    return "".join(
        f"\n{kind} {rule} in {row}: {texts[row]}"
        for rule, tally in tallies.items()
        for kind, ids in (("wrong", tally.wrong), ("missed", tally.missed))
        for row in ids
    )
