"""The arguments that say which texts a command works on."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.vale_option import vale_option
from plainly.errors import PlainlyError
from plainly.files import read_stream, read_text
from plainly.oracle.formats import KINDS
from plainly.project.collection import STDIN, Collected, Scope, collect
from plainly.project.git import Repository

kind_option = click.option(
    "--kind", type=click.Choice(KINDS), metavar="KIND", help=f"Force a format: {', '.join(KINDS)}."
)
_OPTIONS = [
    click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(allow_dash=True, readable=False)),
    kind_option,
    click.option("--stdin-filename", metavar="NAME", help="The name of standard input, for its format and settings."),
    click.option(
        "--diff",
        is_flag=False,
        flag_value="",
        metavar="[REF]",
        help="Only what is new since the merge base with REF. The default is the main branch.",
    ),
    click.option("--staged", is_flag=True, help="Only what is new in the git index."),
    click.option("--baseline/--no-baseline", default=True, help="Leave out the findings in the baseline (default)."),
    click.option("--force-exclude", is_flag=True, help="Skip a named file if a run on its folder skips it."),
    vale_option,
]


@dataclass(frozen=True)
class Inputs:
    scope: Scope
    load: ConfigLoader
    repairs: bool = False  # The command has work only where a text has a finding.
    vale: bool | None = None

    def collect(self, flags: Mapping[str, object] | None = None) -> Collected:
        """Read the texts. `flags` are settings by dotted key."""
        collected = collect(self.scope, lambda folder: self.load(folder, {**(flags or {}), "vale.enabled": self.vale}))
        if self.repairs:
            from plainly.cli.output.progress import lint_progress
            from plainly.linting.settled import skip_settled_files

            skip_settled_files(collected, self.scope.paths, lint_progress)
        return collected


def input_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add the paths, the input options and the settings options. The command gets them as `inputs`."""

    @wraps(command)
    def with_inputs(
        *,
        load: ConfigLoader,
        paths: tuple[str, ...],
        kind: str | None,
        stdin_filename: str | None,
        diff: str | None,
        staged: bool,
        baseline: bool,
        force_exclude: bool,
        vale: bool | None,
        **others: Any,
    ) -> int:
        paths, diff = paths_and_base(paths, diff)
        if stdin_filename and STDIN not in (paths := paths or (STDIN,)):
            raise PlainlyError('--stdin-filename names standard input. Add the path "-", or give no path.')
        writes = bool(others.get("write") or others.get("interactive"))
        scope = Scope(
            paths, kind, stdin_filename, diff, staged, baseline, force_exclude, writes, demands_vale=bool(vale)
        )
        repairs = "write" in others and not others.get("all_passages")
        return command(inputs=Inputs(scope, load, repairs, vale), **others)

    decorated: Callable[..., int] = settings_options(with_inputs)
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def read_input(path: str) -> str:
    """The text of one file, or of standard input for "-"."""
    return read_stream(sys.stdin.buffer, "standard input") if path == STDIN else read_text(Path(path))


def paths_and_base(paths: tuple[str, ...], diff: str | None) -> tuple[tuple[str, ...], str | None]:
    return ((diff, *paths), "") if diff and _is_path(diff) else (paths, diff)


def _is_path(word: str) -> bool:
    """Whether the word after --diff is a path. It can also be the REF, which is optional."""
    if word != STDIN and not os.path.lexists(word):
        return False
    if Path.cwd() in Path(os.path.realpath(word)).parents and Repository(Path.cwd()).commit(word):
        raise PlainlyError(
            f'"{word}" is both a path and a git name. Write `--diff ./{word}` for the path, '
            f"or `--diff {word}~0` for the commit."
        )
    return True
