"""The command line of the rewrite eval."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from evals.arms.commands import add_scoring_commands, arms_option
from evals.arms.report import EFFORT, QUALITY, Figure, Layout
from evals.common import DATA
from evals.common.command import FILE, results_option, run_command
from evals.common.records import read_inputs
from evals.rewrite.arms import Draft
from evals.rewrite.running import ARMS, run_arms
from evals.rewrite.share import share_report
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import writer_options
from plainly.settings import Settings

_FIGURES = (
    Figure("Errors for each 100 words, before", ".2f", lambda t, _: (100 * len(t.source.errors), t.source.words)),
    Figure("Errors removed", ".1%", lambda t, _: (len(t.source.errors) - len(t.result.errors), len(t.source.errors))),
    *QUALITY,
    Figure("Attempts for each text", ".2f", lambda t, _: (t.attempts, 1)),
    Figure("Refused passages for each text", ".2f", lambda t, _: (len(t.refusals), 1)),
    *EFFORT,
)


@click.group()
def command() -> None:
    """Compare safe fixes, the builtin writer, one whole-document request and the full loop."""


@command.command()
@click.option("--data", type=FILE, default=DATA / "drafts.jsonl", help="Drafts with `id`, `text` and `facts`.")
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
    settings = _settings(load, writer_flags)
    run_arms(read_inputs(data, Draft, limit), arms, settings, folder, jobs)


@command.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@settings_options
def share(folder: Path, load: ConfigLoader) -> None:
    """Measure the share of each Markdown file that the first attempt asks for. It needs no model."""
    click.echo(share_report(folder, _settings(load, {})))


def _settings(load: ConfigLoader, flags: dict[str, object]) -> Settings:
    """Those of an empty folder, so that the settings of this checkout do not change a figure."""
    with TemporaryDirectory() as folder:
        return load(Path(folder), flags).settings


add_scoring_commands(command, "rewrite", Layout("Rewrite", ARMS, _FIGURES, (("loop", "whole"),)))

if __name__ == "__main__":
    run_command(command)
