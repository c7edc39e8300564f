"""The options of the loop, which `rewrite` and `start` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from plainly.settings.rewrite import MOST_ATTEMPTS, Rewrite

_OPTIONS = (
    click.option(
        "--max-attempts",
        type=click.IntRange(1, MOST_ATTEMPTS),
        help=f"The cap on attempts. The default is {Rewrite().max_attempts}.",
    ),
    click.option("--no-normalize", is_flag=True, help="Do not apply the safe fixes."),
    click.option("--unsafe", is_flag=True, help="Let the builtin fixes repair what they can. The guard checks them."),
    click.option("--all", "all_passages", is_flag=True, help="Send clean passages too, for the style guide."),
)


def loop_options(command: Callable[..., int]) -> Callable[..., int]:
    """The command gets `all_passages`, and `loop_flags` with settings by dotted key."""

    @wraps(command)
    def with_flags(*, max_attempts: int | None, no_normalize: bool, unsafe: bool, **others: Any) -> int:
        flags = {
            "rewrite.max-attempts": max_attempts,
            "rewrite.normalize": False if no_normalize else None,
            "rewrite.unsafe": unsafe or None,
        }
        return command(loop_flags=flags, **others)

    for option in reversed(_OPTIONS):
        option(with_flags)
    return with_flags
