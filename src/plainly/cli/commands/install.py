"""`plainly install`."""

from pathlib import Path

import click

from plainly.cli.host_options import GIT, host_choice, project_option
from plainly.install.hosts import INSTALLERS
from plainly.install.launcher import remember_program
from plainly.oracle.language.model import ensure_model
from plainly.terminal import printable


@click.command("install")
@click.argument("host", type=host_choice)
@project_option
def command(host: str, project: Path | None) -> int:
    """Add the gates to a coding agent, or add hooks to the git repository.

    It also gets the language model, because a hook never downloads. It is safe to run it again,
    and after an upgrade that brings the files of the host up to date.
    """
    ensure_model()
    if host == GIT:
        from plainly.install import git

        lines = git.install(Path.cwd())
    else:
        lines = INSTALLERS[host].install(project)
        remember_program()
    for line in lines:
        click.echo(printable(line))
    return 0
