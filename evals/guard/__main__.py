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
@click.option("--judge-name", default="", help="The name of the judge that FLAGS turn on, for the results.")
@click.argument("flags", nargs=-1)
def command(data: Path, folder: Path, faults: bool, judge_name: str, flags: tuple[str, ...]) -> None:
    """Measure the broken rewrites that the guard catches, and the faithful ones that it refuses.

    FLAGS after -- go to `plainly guard`, as in: --judge-name DeBERTa -- --judge entailment
    """
    if flags and not judge_name:
        raise click.UsageError("FLAGS need --judge-name, so that the results say which model gave them.")
    show_report(score(data, folder, flags, judge_name, show_faults=faults))


if __name__ == "__main__":
    run_command(command)
