"""The command line of the oracle eval."""

from pathlib import Path

import click

from evals.common import DATA
from evals.common.command import FILE, results_option, run_command, show_report
from evals.oracle.accuracy import GRAMMAR, LEXICAL, score
from evals.oracle.changes import compare

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group(invoke_without_command=True)
@click.option(
    "--data",
    type=FILE,
    default=DATA / "sentences.jsonl",
    help="Sentences with `id`, `text`, the `rules` that they break, and `unsure` rules that do not count.",
)
@click.option("--rule", "rules", multiple=True, help="A rule that the data has labels for. The default is ten rules.")
@results_option("oracle")
@click.option("--faults", is_flag=True, help="Show each wrong or missed finding.")
@click.pass_context
def command(context: click.Context, data: Path, rules: tuple[str, ...], folder: Path, faults: bool) -> None:
    """Measure the precision and the recall of each rule."""
    if context.invoked_subcommand is None:
        show_report(score(data, rules or GRAMMAR + LEXICAL, folder, show_faults=faults))


@command.command()
@click.argument("folder", type=_FOLDER)
@click.option("--base", default="HEAD", show_default=True, help="The git revision to compare the working tree with.")
@click.option("--checkout", type=_FOLDER, default=DATA.parents[1], help="The default is the checkout of this eval.")
@click.option("--rule", "rules", multiple=True, help="The default is all rules.")
def changes(folder: Path, base: str, checkout: Path, rules: tuple[str, ...]) -> None:
    """Show the findings that a change to plainly adds or removes on a folder of documents."""
    show_report(compare(folder, checkout, base, rules))


if __name__ == "__main__":
    run_command(command)
