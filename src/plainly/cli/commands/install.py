"""`plainly install`."""

from pathlib import Path

import click

from plainly.cli.host_options import GIT, host_choice, project_option
from plainly.cli.profile_offer import offer_lines
from plainly.config.loading import DEFAULT_ORIGIN, load_config
from plainly.errors import PlainlyError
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
    for line in [*lines, *_profile_lines(for_project=host == GIT or project is not None)]:
        click.echo(printable(line))
    return 0


def _profile_lines(*, for_project: bool) -> list[str]:
    try:
        if load_config(Path.cwd()).profile_name().origin != DEFAULT_ORIGIN:
            return []
    except PlainlyError:  # The install is done, and the first gate names the fault of the settings.
        return []
    command = f"plainly config set{'' if for_project else ' --user'} profile plain"
    return ["", *offer_lines(), f"The default is `docs`. To change that, run `{command}`."]
