"""`plainly hook`. A host reaches the client by a shorter way, in `plainly.__main__`."""

import click

from plainly.servers.resident.client import run_hook, stop_residents


@click.command("hook")
@click.argument("host", required=False)
@click.argument("arguments", nargs=-1)
@click.option("--stop", is_flag=True, help="Stop the resident process. The next event starts a new one.")
def command(host: str | None, arguments: tuple[str, ...], stop: bool) -> int:
    """Answer one event of HOST: JSON on standard input, and the answer on standard output.

    `plainly install HOST` makes the host run this command. A resident process keeps it fast.
    To turn that process off, set PLAINLY_RESIDENT=0.
    """
    if stop:
        click.echo("Stopped the resident process." if stop_residents() else "No resident process runs.")
        return 0
    if host is None:
        raise click.UsageError("Name a host, such as `plainly hook claude-code`.")
    return run_hook([host, *arguments])
