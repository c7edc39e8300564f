"""The rates of the guard on labelled pairs."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import plainly
from evals.common.charts import bar_chart
from evals.common.intervals import wilson
from evals.common.records import read_inputs
from evals.common.store import fresh_store
from evals.common.tables import markdown_table
from evals.guard.pages import breaches_on_pages
from evals.guard.pairs import Pair
from plainly.files import write_text

_BROKEN, _FAITHFUL = "all broken rewrites", "faithful rewrites"


def score(data: Path, folder: Path, flags: Sequence[str], judge: str, *, show_faults: bool) -> str:
    """Store the raw results, the report and a chart, and return the report."""
    pairs = read_inputs(data, Pair)
    if flags:
        found = breaches_on_pages(pairs, flags)
    else:
        found = {pair.id: [one.message for one in plainly.guard(pair.source, pair.rewrite)] for pair in pairs}
    store = fresh_store(data, len(pairs), folder, list[str], judge)
    for pair in pairs:
        store.add(pair.id, found[pair.id])

    groups: defaultdict[str, list[bool]] = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: (pair.faithful, pair.fault or "")):
        groups[_FAITHFUL if pair.faithful else pair.fault or "other"].append(bool(store.results[pair.id]))
    faithful = groups.pop(_FAITHFUL, [])
    lines = {**groups, _BROKEN: [one for group in groups.values() for one in group], _FAITHFUL: faithful}
    shares = {name: wilson(sum(refused), len(refused)) for name, refused in lines.items()}

    table = markdown_table(
        ("Kind", "Pairs", "Refused", "Share"),
        ((name, len(refused), sum(refused), shares[name].show(".1%")) for name, refused in lines.items()),
    )
    report = f"{table}\n\n{len(pairs)} pairs of {data.name}, with 95% Wilson intervals. {store.origin}\n"
    write_text(store.path.with_suffix(".md"), report)
    bar_chart(store.path.with_suffix(".svg"), "Rewrites that the guard refuses", {"refused": shares}, percent=True)
    wrong = [pair for pair in pairs if show_faults and bool(store.results[pair.id]) == pair.faithful]
    return report + "".join(_fault(pair, store.results[pair.id]) for pair in wrong)


def _fault(pair: Pair, breaches: list[str]) -> str:
    verdict = f"refused: {' '.join(breaches)}" if breaches else f"missed: {pair.fault}"
    return f"\n{pair.id} {verdict}\n  {pair.source!r}\n  {pair.rewrite!r}"
