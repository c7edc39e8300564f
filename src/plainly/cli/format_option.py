"""The option --format of the commands that print text or JSON."""

import click

format_option = click.option(
    "--format", "output", type=click.Choice(["text", "json"]), default="text", help="The form of the output."
)
