"""The command line of the guard eval."""

from pathlib import Path

import click

from evals.common import DATA
from evals.common.command import FILE, results_option, run_command, show_report
from evals.guard.rates import score


@click.command()
@click.option(
    "--data",
    type=FILE,
    default=DATA / "guard.jsonl",
    help="Pairs with `id`, `source`, `rewrite`, `faithful` and the `fault` of a broken rewrite.",
)
@results_option("guard")
@click.option("--faults", is_flag=True, help="Show each pair that the guard judged wrongly.")
def command(data: Path, folder: Path, faults: bool) -> None:
    """Measure the broken rewrites that the guard catches, and the faithful ones that it refuses."""
    show_report(score(data, folder, show_faults=faults))


if __name__ == "__main__":
    run_command(command)
