"""The command line of the rewrite eval."""

from pathlib import Path

import click

from evals.arms.options import arms_option, load_settings
from evals.arms.report import EFFORT, QUALITY, Figure, Layout, write_report
from evals.arms.trials import read_experiment
from evals.common import DATA
from evals.common.command import FILE, results_option, run_command, show_report
from evals.common.records import read_inputs
from evals.rewrite.arms import Draft
from evals.rewrite.pages import write_pages
from evals.rewrite.running import ARMS, run_arms
from evals.rewrite.share import share_report
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import writer_options

_FIGURES = (
    Figure("Errors for each 100 words, before", ".2f", lambda t: (100 * len(t.source.errors), t.source.words)),
    Figure("Errors removed", ".1%", lambda t: (len(t.source.errors) - len(t.result.errors), len(t.source.errors))),
    *QUALITY,
    Figure("Attempts for each text", ".2f", lambda t: (t.attempts, 1)),
    Figure("Refused passages for each text", ".2f", lambda t: (len(t.refusals), 1)),
    *EFFORT,
)
_LAYOUT = Layout("Rewrite", _FIGURES, (("loop", "whole"), ("loop", "hints")))


@click.group()
def command() -> None:
    """Compare safe fixes, the builtin writer, the hints alone, one whole-document request and the full loop."""


@command.command()
@click.option("--data", type=FILE, default=DATA / "drafts.jsonl", help="Drafts with `id` and `text`.")
@results_option("rewrite")
@arms_option(ARMS)
@click.option("--limit", type=click.IntRange(1), help="Take only the first drafts.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="Drafts at the same time.")
@writer_options
@settings_options
def run(
    data: Path,
    folder: Path,
    arms: list[str],
    limit: int | None,
    jobs: int,
    writer_flags: dict[str, object],
    load: ConfigLoader,
) -> None:
    """Rewrite the drafts and store the results. It resumes."""
    settings = load_settings(load, writer_flags)
    run_arms(read_inputs(data, Draft, limit), arms, settings, folder, jobs)


@command.command()
@results_option("rewrite")
@arms_option(ARMS)
def report(folder: Path, arms: list[str]) -> None:
    """Write the tables and the charts from the stored results. It needs no model."""
    show_report(write_report(folder, _LAYOUT, read_experiment(folder, arms)))


@command.command()
@results_option("rewrite")
@arms_option(ARMS)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder of the pages.")
def pages(folder: Path, arms: list[str], out: Path) -> None:
    """Write the drafts to OUT/original and the texts of each arm to OUT/ARM, for the blind reading."""
    experiment = read_experiment(folder, arms)
    show_report("\n".join(f"{path}: {experiment.size} pages" for path in write_pages(experiment, out)))


@command.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@settings_options
def share(folder: Path, load: ConfigLoader) -> None:
    """Measure the share of each Markdown file that the first attempt asks for. It needs no model."""
    click.echo(share_report(folder, load_settings(load, {})))


if __name__ == "__main__":
    run_command(command)
