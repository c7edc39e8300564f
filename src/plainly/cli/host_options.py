"""The arguments that `install` and `uninstall` share."""

from pathlib import Path

import click

from plainly.config.discovery import find_project_file, find_root
from plainly.install.hosts import INSTALLERS

GIT = "git"
host_choice = click.Choice([*INSTALLERS, GIT])


def _project_folder(_context: click.Context, _option: click.Parameter, wanted: bool) -> Path | None:
    return find_root(Path.cwd(), find_project_file(Path.cwd())) if wanted else None


project_option = click.option(
    "--project", is_flag=True, callback=_project_folder, help="For this project only, and not for all of yours."
)
