"""The command line of the blind reading."""

import math
from collections import Counter
from pathlib import Path

import click
import msgspec

from evals.common.command import results_option, run_command, show_report
from evals.reading.editing import ARMS, edit, model_of
from evals.reading.pairs import pairs_of
from evals.reading.readers import read_sheets
from evals.reading.scores import report
from evals.reading.sheets import deal, write_sheets
from evals.reading.sizes import SIZES, sizes_of
from plainly.cli.writer_options import model_options, writer_options
from plainly.concurrency import DEFAULT_JOBS
from plainly.errors import PlainlyError
from plainly.files import write_text

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_EDITS_FOR_EACH_READER = 80
_out_option = click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
_jobs_option = click.option("--jobs", type=click.IntRange(1, 64), default=DEFAULT_JOBS, help="Requests at once.")


@click.group()
def command() -> None:
    """Let readers judge edits, blind to who made them. The steps are edit, deal, read and report."""


@command.command("edit")
@click.argument("originals", type=_FOLDER)
@click.option("--arm", type=click.Choice(list(ARMS)), required=True)
@_out_option
@_jobs_option
@writer_options
def edit_command(originals: Path, arm: str, out: Path, jobs: int, writer_flags: dict[str, object]) -> None:
    """Make the edited copy of the pages for one arm."""
    usage = edit(arm, originals, out, writer_flags, jobs).usage
    show_report(f"Wrote {out}, for {usage.input_tokens:,} input and {usage.output_tokens:,} output tokens.")


@command.command("deal")
@click.argument("originals", type=_FOLDER)
@click.option("--arm", "arms", type=(str, _FOLDER), multiple=True, required=True, help="A name and its edited copy.")
@click.option("--most", type=(str, click.IntRange(min=1)), multiple=True, help="An arm and the size of its sample.")
@click.option("--readers", type=click.IntRange(min=1), help=f"The default is one for {_EDITS_FOR_EACH_READER} edits.")
@_out_option
def deal_command(
    originals: Path,
    arms: tuple[tuple[str, Path], ...],
    most: tuple[tuple[str, int], ...],
    readers: int | None,
    out: Path,
) -> None:
    """Write a sheet for each reader. The answers to sheet-1.txt go into answers-1.jsonl, in the same folder."""
    if any(out.glob("answers-*.jsonl")):
        raise PlainlyError(f"{out}: the folder has the answers to other sheets. Choose another one.")
    pairs = [pair for arm, edited in arms for pair in pairs_of(originals, arm, edited)]
    dealt = deal(pairs, readers or max(math.ceil(len(pairs) / _EDITS_FOR_EACH_READER), len(arms), 3), dict(most))
    write_sheets(dealt, out)
    sizes = [sizes_of(originals, arm, edited) for arm, edited in arms]
    write_text(out / SIZES, msgspec.json.Encoder().encode_lines(sizes).decode())
    show_report("\n".join(f"{arm}: {count} edits" for arm, count in Counter(pair.arm for _, pair in dealt).items()))


@command.command("read")
@results_option("reading")
@_jobs_option
@model_options
def read_command(folder: Path, jobs: int, writer_flags: dict[str, object]) -> None:
    """Let a model read each sheet, in a fresh request. It resumes."""
    read_sheets(folder, model_of(writer_flags), jobs)


@command.command("report")
@results_option("reading")
def report_command(folder: Path) -> None:
    """Count the answers for each arm."""
    show_report(report(folder))


if __name__ == "__main__":
    run_command(command)
