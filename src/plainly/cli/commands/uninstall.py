"""`plainly uninstall`."""

from pathlib import Path

import click

from plainly.adapters.hosts import HOSTS
from plainly.cli.host_options import GIT, host_choice, project_option
from plainly.resident.client import stop_residents
from plainly.terminal import printable


@click.command("uninstall")
@click.argument("host", type=host_choice, required=False)
@project_option
def command(host: str | None, project: Path | None) -> int:
    """Remove the gates from one host, or from each coding agent. The other settings of a host stay."""
    if host == GIT:
        from plainly.adapters import git

        lines = git.uninstall(Path.cwd())
    else:
        lines = [line for name in ([host] if host else HOSTS) for line in HOSTS[name].uninstall(project)]
        stop_residents()
    scope = "in this project" if project or host == GIT else "for the user. For one project, add --project"
    for line in lines or [f"Nothing is installed {scope}."]:
        click.echo(printable(line))
    return 0
