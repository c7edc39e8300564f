"""What `rewrite` and `guard` say about their judges and their requests."""

from collections.abc import Iterable, Sequence

import click

from plainly.cli.output.messages import counted, tell
from plainly.cli.output.text import one_line
from plainly.rewrite_loop.run.judge_choice import JudgeLabel
from plainly.writer_protocol import Usage


def tell_judges(labels: Sequence[JudgeLabel]) -> None:
    if labels:
        tell(one_line(f"Judge{'s' * (len(labels) > 1)}: {', '.join(map(str, labels))}."))


def tell_unreviewed(places_and_reasons: Iterable[tuple[str, str]]) -> None:
    """One failed request is the reason for many passages, so each reason stands once."""
    places: dict[str, list[str]] = {}
    for place, reason in places_and_reasons:
        places.setdefault(reason, []).append(place)
    if count := sum(map(len, places.values())):
        tell(click.style(f"\nNo review of {counted(count, 'passage')}, so the verdict of the guard stands:", bold=True))
    for reason, names in places.items():
        tell(one_line(f"  {', '.join(names)}: {reason}"))


def spending(usage: Usage, review_tokens: int = 0) -> str:
    """Empty if no model reported its tokens."""
    if not usage.input_tokens + usage.output_tokens:
        return ""
    share = f", with {review_tokens:,} for the review" if review_tokens else ""
    cost = "not known" if usage.cost is None else f"${usage.cost:.4f}"
    return f"Tokens: {usage.input_tokens:,} in, {usage.output_tokens:,} out{share}. Cost: {cost}."
