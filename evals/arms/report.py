"""Tables and charts that compare the arms of an experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evals.arms.trials import Experiment, Trial
from evals.common.charts import bar_chart
from evals.common.intervals import NO_DATA, Estimate, bootstrap, pooled, ratio, wilson
from evals.common.tables import markdown_table
from plainly.files import write_text

Share = tuple[float, float]


@dataclass(frozen=True)
class Figure:
    """The sum of one value over the sum of another. A mean has 1 below the line. None is a value that is not known."""

    title: str
    spec: str
    share: Callable[[Trial], Share | None]
    yes_or_no: bool = False
    chart: str | None = None  # The name of its file.

    def shares(self, trials: Sequence[Trial]) -> list[Share]:
        known = [share for trial in trials if (share := self.share(trial)) is not None]
        return known if len(known) == len(trials) else []

    def estimate(self, trials: Sequence[Trial]) -> Estimate:
        shares = self.shares(trials)
        return wilson(int(sum(hit for hit, _ in shares)), len(shares)) if self.yes_or_no else ratio(shares)

    def difference(self, trials: Sequence[Trial], others: Sequence[Trial]) -> Estimate:
        """Each draw takes the same inputs for both arms."""
        pairs = list(zip(self.shares(trials), self.shares(others), strict=False))
        return bootstrap(pairs, lambda some: pooled([a for a, _ in some]) - pooled([b for _, b in some]))


def is_clean(trial: Trial) -> bool:
    """A text with no prose has no errors, but that is no success."""
    return trial.result.words > 0 and not trial.result.errors


QUALITY = (
    Figure("Errors for each 100 words", ".2f", lambda t: (100 * len(t.result.errors), t.result.words), chart="errors"),
    Figure("Clean texts", ".0%", lambda t: (is_clean(t), 1), yes_or_no=True, chart="clean"),
    Figure("Texts with no usable answer", ".0%", lambda t: (t.fault is not None, 1), yes_or_no=True),
    Figure("Words for each text", ".0f", lambda t: (t.result.words, 1)),
)
EFFORT = (
    Figure("Input tokens for each text", ".0f", lambda t: (t.usage.input_tokens, 1)),
    Figure("Output tokens for each text", ".0f", lambda t: (t.usage.output_tokens, 1)),
    Figure("Seconds for each text", ".1f", lambda t: (t.seconds, 1)),
    Figure("US dollars for each text", ".4f", lambda t: None if t.usage.cost is None else (t.usage.cost, 1)),
)


@dataclass(frozen=True)
class Layout:
    """What the report of one eval shows."""

    title: str
    figures: tuple[Figure, ...]
    differences: tuple[tuple[str, str], ...]  # The first arm minus the second.
    notes: tuple[str, ...] = ()


def write_report(folder: Path, layout: Layout, experiment: Experiment) -> str:
    estimates = {
        figure: {arm: figure.estimate(trials) for arm, trials in experiment.arms.items()} for figure in layout.figures
    }
    table = [[figure.title, *(one.show(figure.spec) for one in arms.values())] for figure, arms in estimates.items()]
    parts = [
        f"# {layout.title}",
        f"Each arm has the same {experiment.size} inputs. The parentheses hold 95% intervals.",
        markdown_table(["Figure", *experiment.arms], table),
        "\n".join(f"- {arm}: {origin}" for arm, origin in experiment.origins.items()),
        *layout.notes,
        *_differences(layout, experiment.arms),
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


def _differences(layout: Layout, arms: Mapping[str, list[Trial]]) -> list[str]:
    pairs = [(one, other) for one, other in layout.differences if one in arms and other in arms]
    table = [
        [figure.title, *(figure.difference(arms[one], arms[other]).show(f"+{figure.spec}") for one, other in pairs)]
        for figure in layout.figures
    ]
    header = ["Figure", *(f"{one} minus {other}" for one, other in pairs)]
    return ["## Paired differences", markdown_table(header, table)] if pairs else []
