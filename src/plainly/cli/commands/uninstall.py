"""`plainly uninstall`."""

from pathlib import Path

import click

from plainly.cli.host_options import GIT, host_choice, project_option
from plainly.errors import PlainlyError
from plainly.install.hosts import INSTALLERS
from plainly.servers.resident.client import stop_residents
from plainly.terminal import printable


@click.command("uninstall")
@click.argument("host", type=host_choice, required=False)
@project_option
def command(host: str | None, project: Path | None) -> int:
    """Remove the gates from one host, or from each coding agent. The other settings of a host stay."""
    lines: list[str] = []
    failures: list[str] = []
    if host == GIT:
        from plainly.install import git

        lines = git.uninstall(Path.cwd())
    else:
        for name in [host] if host else INSTALLERS:
            try:
                lines += INSTALLERS[name].uninstall(project)
            except (PlainlyError, OSError) as error:  # The other hosts must not keep their gates for that.
                failures.append(str(error))
        stop_residents()
    if not lines and not failures:
        scope = "in this project" if project or host == GIT else "for the user. For one project, add --project"
        lines = [f"Nothing is installed {scope}."]
    for line in lines:
        click.echo(printable(line))
    if failures:
        raise PlainlyError("\n".join(failures))
    return 0
