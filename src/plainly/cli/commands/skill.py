"""`plainly skill`."""

import click

from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.prompts import skill
from plainly.terminal import printable


@click.command("skill")
@settings_options
def command(load: ConfigLoader) -> None:
    """Print the SKILL.md that drives referee mode, with your rules and your style guide."""
    click.echo(printable(skill(load().settings)).encode("utf-8"), nl=False)
