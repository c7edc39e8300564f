"""The command table, and the one place that turns failures into exit codes."""

import io
import os
import sys
from importlib import import_module

import click

from plainly import __version__
from plainly.errors import PlainlyError, nearest_name_hint

CLEAN, FINDINGS, ERROR = 0, 1, 2
_INTERRUPTED, _CLOSED_PIPE = 130, 141

# `--help` must not import the commands, so their summaries stand here.
# The command NAME is the function `command` in `plainly.cli.commands.NAME`. It returns its exit code.
_SECTIONS = {
    "Make text plain": {
        "rewrite": "Rewrite the failing passages, and keep what they say.",
        "fix": "Apply the safe fixes. It needs no model.",
        "lint": "Report the findings.",
        "guard": "Check that a new version says what the old one said.",
    },
    "Referee your own agent": {
        "start": "Open a session, and print the passages to rewrite.",
        "record": "Judge one attempt.",
        "session": "List, show, review, apply or drop sessions.",
        "skill": "Print the agent skill that drives the loop.",
    },
    "Servers": {
        "lsp": "Serve an editor, as a language server.",
        "mcp": "Serve an agent, as an MCP server.",
    },
    "Set up": {
        "init": "Ask a few questions, and write a settings file.",
        "config": "Show or change the settings.",
        "baseline": "Record today's findings, so that only new ones fail.",
        "rules": "List the rules.",
        "explain": "Show the reason and the examples of a rule.",
        "completion": "Print the completion script for a shell.",
    },
    "Gates": {
        "install": "Add the gates to a coding agent or to git.",
        "uninstall": "Remove the gates.",
        "doctor": "Check the model, the settings, the writer and the hosts.",
        "observe": "Show or review what the gates decided.",
        "hook": "Answer one event of a host.",
    },
}
_COMMANDS = [name for section in _SECTIONS.values() for name in section]
_ALIASES = {"normalize": "fix"}


def _advice_for(name: str) -> str:
    if name == "help":
        return "Run `plainly --help`."
    if name == "check" or os.path.exists(name):
        return "To check a file, run `plainly lint PATH`."
    return nearest_name_hint(name, _COMMANDS)


class _LazyGroup(click.Group):
    # Click answers a closed pipe with exit code 1, which here would mean findings. So it must not see one.
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except BrokenPipeError:
            ctx.exit(_leave_closed_pipe())

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            return _leave_closed_pipe()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f'There is no command "{name}". {_advice_for(name)}')
        command: click.Command = import_module(f"plainly.cli.commands.{name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(10), summary) for name, summary in commands.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="plainly %(version)s")
@click.option("-v", "--verbose", is_flag=True, help="Write logs to standard error.")
def plainly(verbose: bool) -> None:
    """Make technical prose plain without changing what it says.

    Exit codes: 0 is clean, 1 means that blocking findings or breaches remain, 2 is an error.
    """
    if verbose:
        from plainly.log import show_logs

        show_logs()


def run(arguments: list[str]) -> int:
    try:
        code: int | None = plainly.main(arguments, prog_name="plainly", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        return _show_usage_error(error)
    except (click.Abort, KeyboardInterrupt):
        return _fail("interrupted.", _INTERRUPTED)
    except BrokenPipeError:
        return _leave_closed_pipe()
    except (PlainlyError, OSError) as error:
        return _fail(str(error), ERROR)
    except Exception as error:  # A crash must never look like a finding or a clean result.
        if {"-v", "--verbose"} & set(arguments):
            import traceback

            traceback.print_exc()
        return _fail(f"internal error: {error!r}. Run `plainly --verbose ...` to see where.", ERROR)
    return code or CLEAN


def _leave_closed_pipe() -> int:
    """Python flushes standard output at its exit, and that must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return _CLOSED_PIPE


def _show_usage_error(error: click.ClickException) -> int:
    """The error can quote an argument, which a shell pattern can take from the name of any file."""
    from plainly.terminal import printable

    error.show(text := io.StringIO())
    sys.stderr.write(printable(text.getvalue()))
    return ERROR


def _fail(message: str, code: int) -> int:
    from plainly.terminal import printable

    # Each line gets the prefix, so a line break in a name or a setting cannot start a command to a CI runner.
    for line in printable(message).split("\n"):
        print(f"plainly: {line}", file=sys.stderr)
    return code
