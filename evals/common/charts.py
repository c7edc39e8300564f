"""SVG bar charts with intervals."""

import io
from collections.abc import Mapping
from pathlib import Path

from evals.common.intervals import Estimate
from plainly.files import write_text

_COLORS = ("#2a6fb0", "#e08a1e", "#3a9a5c", "#8a5fb0")
# Text stays text, and the same figures give the same bytes.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "plainly", "text.parse_math": False}


def bar_chart(path: Path, title: str, series: Mapping[str, Mapping[str, Estimate]], *, percent: bool = False) -> None:
    """Write horizontal bars: one colour for each series, one row for each label.

    For example: `{"precision": {"semicolon": estimate}, "recall": {"semicolon": estimate}}`.
    """
    from matplotlib import style, ticker
    from matplotlib.figure import Figure

    labels = list(dict.fromkeys(label for bars in series.values() for label in bars))
    thickness = 0.8 / len(series)
    with style.context(_STYLE):
        figure = Figure(figsize=(7, 1.2 + 0.2 * len(labels) * (len(series) + 1)), layout="constrained")
        axes = figure.subplots()
        for index, (name, bars) in enumerate(series.items()):
            places = [labels.index(label) + (index + 0.5) * thickness - 0.4 for label in bars]
            values = [bar.value for bar in bars.values()]
            axes.barh(places, values, thickness, label=name, color=_COLORS[index % len(_COLORS)])
            axes.hlines(places, [bar.low for bar in bars.values()], [bar.high for bar in bars.values()], "black")
        axes.set_yticks(range(len(labels)), labels)
        axes.invert_yaxis()
        axes.set_title(title, loc="left")
        axes.set_xlabel("The black line is the 95% interval.")
        axes.spines[["top", "right"]].set_visible(False)
        if percent:
            axes.xaxis.set_major_formatter(ticker.PercentFormatter(1))
        if len(series) > 1:
            figure.legend(loc="outside lower center", ncols=len(series), frameon=False)
        drawing = io.StringIO()
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None, "Title": title})
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, drawing.getvalue())
