"""The command line of the oracle eval."""

from pathlib import Path

import click

from evals.common import DATA, RESULTS
from evals.common.command import run_command
from evals.oracle.accuracy import GRAMMAR, LEXICAL, score
from evals.oracle.changes import compare
from plainly.terminal import printable

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group(invoke_without_command=True)
@click.option(
    "--data",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DATA / "sentences.jsonl",
    help="Sentences with `id`, `text`, the `rules` that they break, and `unsure` rules that do not count.",
)
@click.option("--rule", "rules", multiple=True, help="A rule that the data has labels for. The default is ten rules.")
@click.option(
    "--results",
    type=click.Path(file_okay=False, path_type=Path),
    default=RESULTS / "oracle",
    help="The folder of the raw results and the report. The default is evals/results/oracle.",
)
@click.option("--faults", is_flag=True, help="Show each wrong or missed finding.")
@click.pass_context
def command(context: click.Context, data: Path, rules: tuple[str, ...], results: Path, faults: bool) -> None:
    """Measure the precision and the recall of each rule."""
    if context.invoked_subcommand is None:
        _show(score(data, rules or GRAMMAR + LEXICAL, results, show_faults=faults))


@command.command()
@click.argument("folder", type=_FOLDER)
@click.option("--base", default="HEAD", show_default=True, help="The git revision to compare the working tree with.")
@click.option("--checkout", type=_FOLDER, default=DATA.parents[1], help="The default is the checkout of this eval.")
@click.option("--rule", "rules", multiple=True, help="The default is all rules.")
def changes(folder: Path, base: str, checkout: Path, rules: tuple[str, ...]) -> None:
    """Show the findings that a change to plainly adds or removes on a folder of documents."""
    _show(compare(folder, checkout, base, rules))


def _show(report: str) -> None:
    click.echo("\n".join(map(printable, report.rstrip().split("\n"))))


if __name__ == "__main__":
    run_command(command)
