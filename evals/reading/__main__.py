"""The command line of the blind reading."""

from collections import Counter
from pathlib import Path

import click

from evals.common.command import results_option, run_command, show_report
from evals.reading.pairs import pairs_of
from evals.reading.scores import report
from evals.reading.sheets import deal, write_sheets

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
def command() -> None:
    """Let readers judge edits, blind to who made them."""


@command.command("deal")
@click.argument("originals", type=_FOLDER)
@click.option("--arm", "arms", type=(str, _FOLDER), multiple=True, required=True, help="A name and its edited copy.")
@click.option("--most", type=(str, click.IntRange(min=1)), multiple=True, help="An arm and the size of its sample.")
@click.option("--readers", type=click.IntRange(min=1), default=3, show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
def deal_command(
    originals: Path, arms: tuple[tuple[str, Path], ...], most: tuple[tuple[str, int], ...], readers: int, out: Path
) -> None:
    """Write a sheet for each reader. The answers to sheet-1.txt go into answers-1.jsonl, in the same folder."""
    dealt = deal([pair for arm, edited in arms for pair in pairs_of(originals, arm, edited)], readers, dict(most))
    write_sheets(dealt, out)
    show_report("\n".join(f"{arm}: {count} edits" for arm, count in Counter(pair.arm for _, pair in dealt).items()))


@command.command("report")
@results_option("reading")
def report_command(folder: Path) -> None:
    """Count the answers for each arm."""
    show_report(report(folder))


if __name__ == "__main__":
    run_command(command)
