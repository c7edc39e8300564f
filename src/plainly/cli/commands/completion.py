"""`plainly completion`."""

import click

from plainly.cli.completion.outline import outline
from plainly.cli.completion.scripts import SCRIPTS
from plainly.cli.main import plainly


@click.command("completion")
@click.argument("shell", type=click.Choice(list(SCRIPTS)))
def command(shell: str) -> None:
    """Print the completion script for a shell.

    Save it to a file, and read that file when the shell starts. Save it again after an upgrade.

    \b
    bash: plainly completion bash > ~/.plainly.bash; echo '. ~/.plainly.bash' >> ~/.bashrc
    zsh:  plainly completion zsh > ~/.plainly.zsh; echo '. ~/.plainly.zsh' >> ~/.zshrc
    fish: plainly completion fish > ~/.config/fish/completions/plainly.fish
    """
    click.echo(SCRIPTS[shell](list(outline(plainly, "plainly"))), nl=False)
