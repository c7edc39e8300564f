"""Tables and charts that compare the arms of an experiment."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from evals.arms.entailment import MODEL
from evals.arms.facts import FactScores, Tally, versions_of, versions_of_pair
from evals.arms.trials import Experiment, Trial
from evals.common.charts import bar_chart
from evals.common.intervals import NO_DATA, Estimate, bootstrap, ratio, wilson
from evals.common.tables import markdown_table
from evals.guard.pairs import Pair
from plainly.files import write_text

Share = tuple[float, float]
Row = tuple[Trial, Tally | None]


@dataclass(frozen=True)
class Figure:
    """The sum of one value over the sum of another. A mean has 1 below the line. None is a value that is not known."""

    title: str
    spec: str
    share: Callable[[Trial, Tally | None], Share | None]
    yes_or_no: bool = False
    chart: str | None = None  # The name of its file.

    def shares(self, rows: Sequence[Row]) -> list[Share]:
        known = [share for row in rows if (share := self.share(*row)) is not None]
        return known if len(known) == len(rows) else []

    def estimate(self, rows: Sequence[Row]) -> Estimate:
        shares = self.shares(rows)
        return wilson(int(sum(hit for hit, _ in shares)), len(shares)) if self.yes_or_no else ratio(shares)

    def difference(self, rows: Sequence[Row], others: Sequence[Row]) -> Estimate:
        """Each draw takes the same inputs for both arms."""
        pairs = list(zip(self.shares(rows), self.shares(others), strict=False))
        return bootstrap(pairs, lambda some: _pooled([a for a, _ in some]) - _pooled([b for _, b in some]))


def _pooled(shares: list[Share]) -> float:
    whole = sum(below for _, below in shares)
    return sum(above for above, _ in shares) / whole if whole else math.nan


def _clean(trial: Trial) -> bool:
    """A text with no prose has no errors, but that is no success."""
    return trial.result.words > 0 and not trial.result.errors


QUALITY = (
    Figure(
        "Errors for each 100 words", ".2f", lambda t, _: (100 * len(t.result.errors), t.result.words), chart="errors"
    ),
    Figure("Clean texts", ".0%", lambda t, _: (_clean(t), 1), yes_or_no=True, chart="clean"),
    Figure("Facts lost or changed", ".1%", lambda _, f: (len(f.lost), f.known) if f else None, chart="facts"),
    Figure("Texts with all facts", ".0%", lambda _, f: (not f.lost, 1) if f else None, yes_or_no=True),
    Figure(
        "Clean texts with all facts", ".0%", lambda t, f: (_clean(t) and not f.lost, 1) if f else None, yes_or_no=True
    ),
    Figure("Texts with no usable answer", ".0%", lambda t, _: (t.fault is not None, 1), yes_or_no=True),
    Figure("Words for each text", ".0f", lambda t, _: (t.result.words, 1)),
)
EFFORT = (
    Figure("Input tokens for each text", ".0f", lambda t, _: (t.usage.input_tokens, 1)),
    Figure("Output tokens for each text", ".0f", lambda t, _: (t.usage.output_tokens, 1)),
    Figure("Seconds for each text", ".1f", lambda t, _: (t.seconds, 1)),
    Figure("US dollars for each text", ".4f", lambda t, _: None if t.usage.cost is None else (t.usage.cost, 1)),
)


@dataclass(frozen=True)
class Layout:
    """What the report of one eval shows."""

    title: str
    arms: tuple[str, ...]
    figures: tuple[Figure, ...]
    differences: tuple[tuple[str, str], ...]  # The first arm minus the second.


def write_report(folder: Path, layout: Layout, experiment: Experiment, scores: FactScores, pairs: list[Pair]) -> str:
    rows = {arm: [(t, scores.tally(versions_of(t))) for t in trials] for arm, trials in experiment.arms.items()}
    estimates = {figure: {arm: figure.estimate(rows[arm]) for arm in rows} for figure in layout.figures}
    table = [[figure.title, *(one.show(figure.spec) for one in arms.values())] for figure, arms in estimates.items()]
    parts = [
        f"# {layout.title}",
        f"Each arm has the same {experiment.size} inputs. The parentheses hold 95% intervals.",
        markdown_table(["Figure", *rows], table),
        "\n".join(f"- {arm}: {origin}" for arm, origin in experiment.origins.items()),
        *_differences(layout, rows),
        *_facts(rows, scores, pairs),
        "## Charts",
    ]
    for figure, arms in estimates.items():
        if figure.chart and any(one is not NO_DATA for one in arms.values()):
            title = f"{figure.title} (n = {experiment.size})"
            bar_chart(folder / f"{figure.chart}.svg", title, {figure.title: arms}, percent="%" in figure.spec)
            parts.append(f"![{figure.title}]({figure.chart}.svg)")
    report = "\n\n".join(parts) + "\n"
    write_text(folder / "report.md", report)
    return report


def _differences(layout: Layout, rows: dict[str, list[Row]]) -> list[str]:
    pairs = [(one, other) for one, other in layout.differences if one in rows and other in rows]
    table = [
        [figure.title, *(figure.difference(rows[one], rows[other]).show(f"+{figure.spec}") for one, other in pairs)]
        for figure in layout.figures
    ]
    header = ["Figure", *(f"{one} minus {other}" for one, other in pairs)]
    return ["## Paired differences", markdown_table(header, table)] if pairs else []


def _facts(rows: dict[str, list[Row]], scores: FactScores, pairs: list[Pair]) -> list[str]:
    tallies = {arm: [tally for _, tally in some if tally] for arm, some in rows.items()}
    if any(len(tallies[arm]) < len(rows[arm]) for arm in rows):
        return ["## Facts", "Some texts have no fact scores yet. Use the command `facts`."]
    arm = next(iter(rows))
    known, listed = sum(tally.known for tally in tallies[arm]), sum(len(trial.facts) for trial, _ in rows[arm])
    return [
        "## Facts",
        f"The judge is {MODEL}. It finds {known} of the {listed} listed facts in the inputs, and only those count.",
        markdown_table(["Arm", "Facts lost"], [[arm, sum(len(t.lost) for t in tallies[arm])] for arm in rows]),
        "The judge makes errors too. These are its rates on the pairs of the guard eval, where each sentence of a "
        "source counts as a fact. It cannot see a fact that a rewrite adds.",
        _errors_of_judge(scores, pairs),
    ]


def _errors_of_judge(scores: FactScores, pairs: list[Pair]) -> str:
    scored = [(pair.faithful, tally) for pair in pairs if (tally := scores.tally(versions_of_pair(pair)))]
    faithful, broken = ([tally for label, tally in scored if label is wanted] for wanted in (True, False))
    table = [
        ("Facts of faithful rewrites that it calls lost", ratio([(len(t.lost), t.known) for t in faithful]), faithful),
        ("Faithful rewrites with such a fact", wilson(sum(bool(t.lost) for t in faithful), len(faithful)), faithful),
        ("Broken rewrites where it sees no loss", wilson(sum(not t.lost for t in broken), len(broken)), broken),
    ]
    return markdown_table(["Error", "Rate", "Pairs"], [[name, rate.show(".1%"), len(of)] for name, rate, of in table])
