"""The options of the `git commit` that runs this hook. Git does not pass them on, so they come from its process."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

import click
import psutil

_FLAGS = ("--edit/--no-edit -e", "--verbose/--no-verbose -v", "--amend")
# Only some of these matter. The others are here so that their value cannot pass for an option.
_WITH_VALUE = (
    *("--cleanup", "--message -m", "--file -F", "--reuse-message -C", "--fixup"),
    *("--reedit-message -c", "--template -t", "--squash", "--author", "--date", "--trailer"),
)
_LONG_NAMES = re.findall(r"--([\w-]+)", " ".join(_FLAGS + _WITH_VALUE))
_KEY_ID_OR_MODE = re.compile(r"^(-[a-z]*?[Su]).+")


class CommitOptions(NamedTuple):
    edits: bool
    amends: bool = False
    cleanup: str | None = None
    verbose: bool | None = None


def running_commit_options() -> CommitOptions | None:
    """None if no `git commit` is in sight, as in a container."""
    with suppress(psutil.Error, click.UsageError):
        for process in psutil.Process().parents():
            if PurePath(process.name()).stem == "git" and "commit" in (words := process.cmdline()):
                return _parsed(words[words.index("commit") + 1 :])
    return None


def _parsed(words: list[str]) -> CommitOptions:
    options: list[click.Parameter] = [click.Option(names.split(), is_flag=True, default=None) for names in _FLAGS]
    options += [click.Option(names.split()) for names in _WITH_VALUE]
    context = click.Command("commit", params=options, add_help_option=False).make_context(
        "commit",
        [_KEY_ID_OR_MODE.sub(r"\1", word) for word in words],
        ignore_unknown_options=True,
        allow_extra_args=True,
        token_normalize_func=_unabbreviated,
    )
    given = {name: value for name, value in context.params.items() if value is not None}
    # Git cuts "amend:HEAD" at the colon, also in the arguments of its process.
    is_plain_fixup = "fixup" in given and given["fixup"].partition(":")[0] not in ("amend", "reword")
    has_message = is_plain_fixup or bool(given.keys() & {"message", "file", "reuse_message"})
    return CommitOptions(
        given.get("edit", not has_message), "amend" in given, given.get("cleanup"), given.get("verbose")
    )


def _unabbreviated(start: str) -> str:
    return next((name for name in _LONG_NAMES if len(start) > 1 and name.startswith(start)), start)
