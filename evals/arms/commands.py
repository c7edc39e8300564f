"""The commands `facts` and `report`, which work on stored trials."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import click

from evals.arms import entailment
from evals.arms.facts import FactScores, sample_pairs, versions_of, versions_of_pair
from evals.arms.report import Layout, write_report
from evals.arms.trials import read_experiment
from evals.common import DATA, RESULTS
from evals.common.command import FILE, Command, results_option

_GUARD_PAIRS = [DATA / "guard.jsonl"]


def arms_option(arms: tuple[str, ...]) -> Callable[[Command], Command]:
    def split(context: click.Context, option: click.Parameter, value: str) -> list[str]:
        return [click.Choice(arms).convert(arm.strip(), option, context) for arm in dict.fromkeys(value.split(","))]

    return click.option("--arms", default=",".join(arms), callback=split, show_default=True, help="With commas.")


def _judge_options(command: Command) -> Command:
    options = [
        click.option("--scores", type=FILE, default=RESULTS / "entailment.jsonl", help="The stored fact scores."),
        click.option("--pairs", type=FILE, multiple=True, default=_GUARD_PAIRS, help="They test the judge."),
        click.option(
            "--pair-limit", type=click.IntRange(0), default=80, show_default=True, help="The size of the sample."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def add_scoring_commands(group: click.Group, name: str, layout: Layout) -> None:
    @group.command()
    @results_option(name)
    @arms_option(layout.arms)
    @_judge_options
    def facts(folder: Path, arms: list[str], scores: Path, pairs: list[Path], pair_limit: int) -> None:
        """Score the facts of the stored texts with the entailment model. It resumes."""
        if pair_limit and not pairs:
            raise click.UsageError("The judge needs pairs that test it. Give --pairs FILE, or --pair-limit 0.")
        work = [versions_of(trial) for trials in read_experiment(folder, arms).arms.values() for trial in trials]
        work += [versions_of_pair(pair) for pair in sample_pairs(pairs, pair_limit)]
        stored, model = FactScores(scores), cache(entailment.load_model)
        for number, versions in enumerate(work, start=1):
            if stored.tally(versions) is None:
                stored.score(versions, model())
                click.echo(f"Scored text {number} of {len(work)}.", err=True)

    @group.command()
    @results_option(name)
    @arms_option(layout.arms)
    @_judge_options
    def report(folder: Path, arms: list[str], scores: Path, pairs: list[Path], pair_limit: int) -> None:
        """Write the tables and the charts from the stored results. It needs no model."""
        experiment, sample = read_experiment(folder, arms), sample_pairs(pairs, pair_limit)
        click.echo(write_report(folder, layout, experiment, FactScores(scores), sample), nl=False)
