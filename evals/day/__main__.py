"""The command line of the working day eval."""

import sysconfig
from pathlib import Path

import click

from evals.arms.options import choose_model, load_settings
from evals.common import DATA
from evals.common.command import FILE, results_option, run_command, show_report
from evals.common.store import ResultStore
from evals.day import readers
from evals.day.days import read_day
from evals.day.replay import Replay, replay
from evals.day.report import ReadDay, report
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import model_options
from plainly.files import write_text

_HELD_OUT = [path for path in sorted((DATA / "days").glob("*.toml")) if "-tuning" not in path.name]
_PROGRAM = Path(sysconfig.get_path("scripts"), "plainly")


@click.command()
@click.argument("days", nargs=-1, type=FILE)
@results_option("day")
@model_options
@settings_options
def command(days: tuple[Path, ...], folder: Path, writer_flags: dict[str, object], load: ConfigLoader) -> None:
    """Replay DAYS through the gates, and have a writer, as the reader, judge the result. It keeps each verdict.

    This runs the shell commands of each day in a throwaway folder, with no sandbox.
    """
    reader = choose_model(load_settings(load, writer_flags), "This eval")
    replays = ResultStore(folder / "replays.jsonl", Replay, "no model")
    labels = ResultStore(folder / "labels.jsonl", readers.Labels, reader.name, reader.setup)

    def read(question: readers.Question) -> readers.Labels:
        if question.key not in labels:
            labels.add(question.key, question.ask(reader.writer))
        return labels.results[question.key]

    results = []
    for path in days or _HELD_OUT:
        day = read_day(path)
        replays.add(path.stem, played := replay(day, str(_PROGRAM)))
        results.append(ReadDay(path.stem, played, read(readers.bad_prose(day)), read(readers.justified(day, played))))
    text = report(results, f"The replay: {replays.origin} The readers: {labels.origin}")
    write_text(folder / "report.md", text)
    show_report(text)


if __name__ == "__main__":
    run_command(command)
