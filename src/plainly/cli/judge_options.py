"""The flags that choose the judges, which `rewrite` and `guard` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

import click

from plainly.settings.judges import JudgeName

_OPTIONS = (
    click.option(
        "--review/--no-review",
        default=None,
        help="Let a fresh request to the model check each rewrite. "
        "In a rewrite, it is the default when claude, anthropic or openai writes.",
    ),
    click.option("--review-model", metavar="NAME", help="Another model for the review. It implies --review."),
    click.option("--judge", type=click.Choice(get_args(JudgeName)), help="Let a local model check each rewrite."),
    click.option(
        "--judge-model", metavar="NAME", help="A name on the model hub, or a folder. It implies --judge entailment."
    ),
)


def judge_options(command: Callable[..., int]) -> Callable[..., int]:
    """The command gets one argument, `judge_flags`, with settings by dotted key."""

    @wraps(command)
    def with_flags(
        *, review: bool | None, review_model: str | None, judge: str | None, judge_model: str | None, **others: Any
    ) -> int:
        flags = {
            "review.enabled": True if review is None and review_model else review,
            "review.model": review_model,
            "judge.name": "entailment" if judge is None and judge_model else judge,
            "judge.model": judge_model,
        }
        return command(judge_flags=flags, **others)

    for option in reversed(_OPTIONS):
        option(with_flags)
    return with_flags
