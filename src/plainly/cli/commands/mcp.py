"""`plainly mcp`."""

from pathlib import Path

import click

from plainly.cli.settings_options import ConfigLoader, settings_options


@click.command("mcp")
@click.option(
    "--project",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The tools read and write only in this folder. The default is the working folder.",
)
@settings_options
def command(folder: Path | None, load: ConfigLoader) -> None:
    """Serve an agent, as an MCP server on standard input and output. The host of the agent starts it.

    \b
    To add it to Claude Code:
      claude mcp add plainly -- plainly mcp
    """
    # Completion and --help import this module, and they must not pay for the SDK.
    from plainly.servers.mcp.project import Project
    from plainly.servers.mcp.server import serve

    serve(Project.enter(folder, load))
