"""The limits on the requests of a run, which `rewrite` and `guard` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from plainly.concurrency import DEFAULT_JOBS
from plainly.rewrite_loop.run.budget import Budget

_OPTIONS = (
    click.option(
        "--jobs", "-j", type=click.IntRange(1, 64), default=DEFAULT_JOBS, show_default=True, help="Requests at once."
    ),
    click.option("--max-cost", type=click.FloatRange(0), metavar="USD", help="Start no request after this cost."),
    click.option("--max-tokens", type=click.IntRange(0), metavar="N", help="Start no request after this many tokens."),
)


def budget_options(command: Callable[..., int]) -> Callable[..., int]:
    """The command gets one argument, `budget`."""

    @wraps(command)
    def with_budget(*, jobs: int, max_cost: float | None, max_tokens: int | None, **others: Any) -> int:
        return command(budget=Budget(jobs, max_cost, max_tokens), **others)

    for option in reversed(_OPTIONS):
        option(with_budget)
    return with_budget
