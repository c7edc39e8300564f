"""`plainly lsp`."""

from collections.abc import Mapping
from pathlib import Path

import click

from plainly.cli.judge_options import judge_options
from plainly.cli.settings_options import ConfigLoader, settings_options
from plainly.cli.writer_options import writer_options
from plainly.config import Config


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors always add it.
@writer_options
@judge_options
@settings_options
def command(load: ConfigLoader, writer_flags: dict[str, object], judge_flags: dict[str, object]) -> int:
    """Serve an editor, as a language server on standard input and output. The editor starts it.

    It shows the findings as you type, and offers the fixes and a checked rewrite of the passage under the cursor.
    """
    from plainly.servers.lsp.server import serve  # The help and the completion scripts load each command.

    def load_with_flags(folder: Path, flags: Mapping[str, object]) -> Config:
        return load(folder, {**writer_flags, **judge_flags, **flags})

    serve(load_with_flags)
