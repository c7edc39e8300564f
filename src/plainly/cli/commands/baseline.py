"""`plainly baseline`."""

import os
from pathlib import Path

import click

from plainly.cli.inputs import Inputs
from plainly.cli.output.messages import counted, exit_code, tell
from plainly.cli.output.progress import lint_progress
from plainly.cli.output.text import one_line
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.vale_option import vale_option
from plainly.errors import PlainlyError
from plainly.linting.runner import lint_sources
from plainly.oracle.changes import identity
from plainly.project.baseline import Baseline
from plainly.project.collection import STDIN, Collected, Scope
from plainly.project.recording import Update, updated


@click.command("baseline")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
@click.option("--prune", is_flag=True, help="Only remove the findings that are gone. Add none.")
@click.option("--left", is_flag=True, help="Only add the findings that a writer left with a reason.")
@vale_option
@settings_options
def command(paths: tuple[str, ...], prune: bool, left: bool, vale: bool | None, load: ConfigLoader) -> int:
    """Record today's findings, so that only new ones fail.

    With no PATH it reads the whole project. Commit the file that it writes, .plainly-baseline.jsonl.
    """
    if prune and left:
        raise click.UsageError("--prune adds no finding, so it does not go with --left.")
    root = load().root
    for path in paths:
        if path == STDIN or not Path(os.path.realpath(path)).is_relative_to(root):
            raise PlainlyError(f"{path}: a baseline holds only the files of the project {root}.")
    old = Baseline.read(root, settle_conflict=True)
    if prune and not old.file.exists():
        raise PlainlyError(f"There is no {old.file} to prune. Run `plainly baseline`.")

    paths = paths or (os.path.relpath(root),)
    collected = Inputs(Scope(paths, baseline=False), load, vale=vale).collect()
    if left:
        _accept_left_findings(old, collected)
        return exit_code(collected, clean=True)
    linted = lint_sources(collected.sources, collected.errors, progress=lint_progress)
    # A file that could not be read must not lose its entries.
    covered = [] if collected.errors else list(map(Path, paths))
    update = updated(old, {file.source: file.findings for file in linted}, covered, lambda *_: not prune)
    if linted or not collected.errors:
        is_first = not old.file.exists()
        update.baseline.write()
        _tell_result(update, is_first=is_first, prune=prune)
    return exit_code(collected, clean=True)


def _accept_left_findings(old: Baseline, collected: Collected) -> None:
    from plainly.rewrite_loop.run.left_findings import reasons_for  # No other run pays for the import of the loop.

    reasons = {source: found for source in collected.sources if source.path and (found := reasons_for(source.path))}
    linted = lint_sources(list(reasons), collected.errors, progress=lint_progress)
    findings, is_first = {file.source: file.findings for file in linted}, not old.file.exists()
    update = updated(old, findings, [], lambda source, finding: identity(finding) in reasons[source])
    if update.added:
        update.baseline.write()
        _tell_result(update, is_first=is_first, prune=False)
    else:
        tell("There is no left finding to add. A left finding counts after `--write` or `plainly session apply`.")


def _tell_result(update: Update, *, is_first: bool, prune: bool) -> None:
    baseline = update.baseline
    files = counted(sum(map(bool, baseline.entries.values())), "file")
    tell(f"{one_line(os.path.relpath(baseline.file))} holds {counted(len(baseline), 'finding')} in {files}.")
    if is_first:
        tell("Commit it. From now on, `plainly lint` reports only new findings.")
    elif not prune:
        tell(f"Added {update.added:,}, and removed {update.removed:,}.")
    else:
        left_out = (
            f" Left out {counted(update.left_out, 'new finding')}: see `plainly lint`." if update.left_out else ""
        )
        tell(f"Removed {update.removed:,}.{left_out}")
