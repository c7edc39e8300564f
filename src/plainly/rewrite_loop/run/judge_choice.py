"""Turns the settings into the judges of a run."""

from collections.abc import Callable, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from plainly.errors import PlainlyError
from plainly.meaning.judges.panel import Panel
from plainly.meaning.judges.protocol import Judge
from plainly.meaning.judges.reviewer import Reviewer
from plainly.rewrite_loop.run.budget import Budget, BudgetedWriter
from plainly.rewrite_loop.writers import Chosen, choose_writer
from plainly.settings import Settings
from plainly.writer_protocol import Writer

# The model behind each other writer is unknown, and a weak reviewer refuses good rewrites.
_WITH_REVIEW = ("claude", "anthropic", "openai")


class JudgeLabel(msgspec.Struct, frozen=True):
    name: Literal["entailment", "reviewer"]
    model: str | None = None  # None is the default: for the reviewer, that is the model of the writer.

    def __str__(self) -> str:
        return f"{self.name} ({self.model})" if self.model else self.name

    def is_among(self, others: Sequence["JudgeLabel"]) -> bool:
        return any(other.name == self.name and self.model in (None, other.model) for other in others)


def wanted_judges(settings: Settings, writer_name: str | None) -> list[JudgeLabel]:
    """The local judge is first, because each pair that it refuses saves tokens."""
    labels = [JudgeLabel("entailment", settings.judge.model)] if settings.judge.name == "entailment" else []
    by_default = writer_name in _WITH_REVIEW and not settings.rewrite.small_model
    if by_default if settings.review.enabled is None else settings.review.enabled:
        labels.append(JudgeLabel("reviewer", settings.review.model))
    return labels


def likely_judges(settings: Settings) -> list[JudgeLabel]:
    """It takes `auto` for a writer with a model, because the real choice runs a program."""
    writer = settings.writer
    if writer.name == "auto":
        return wanted_judges(settings, "command" if writer.command else "claude")
    return wanted_judges(settings, writer.name)


def choose_judge(
    settings: Settings,
    chosen: Chosen | None,
    budget: Budget,
    wrap: Callable[[Judge], Judge] = lambda judge: judge,
) -> Judge | None:
    """It calls no model and loads none. `chosen` is None if nothing is rewritten, and then no review is the default."""
    judges: list[Judge] = []
    for label in wanted_judges(settings, chosen.name if chosen else None):
        if label.name == "reviewer":
            model = BudgetedWriter(_review_model(settings, chosen), budget)
            judges.append(wrap(Reviewer(model, budget.jobs, strict=chosen is not None)))
        else:
            from plainly.meaning.judges.entailment import EntailmentJudge  # No other run, and no hook, pays for it.

            judges.append(EntailmentJudge(label.model))
    return Panel(judges) if judges else None


def _review_model(settings: Settings, chosen: Chosen | None) -> Writer:
    review, writer = settings.review, settings.writer
    if chosen is None or (review.model and chosen.name in _WITH_REVIEW):
        writer = replace(writer, name=chosen.name if chosen else writer.name, model=review.model or writer.model)
        if review.model and review.input_price is not None and review.output_price is not None:
            writer = replace(writer, input_price=review.input_price, output_price=review.output_price)
        chosen = choose_writer(replace(settings, writer=writer))
    if chosen.writer is None:
        cause = f" {chosen.reason}" if writer.name == "auto" else ""
        raise PlainlyError(
            f"The review needs a model, and the builtin writer has none.{cause} "
            "Name a writer with --writer or --writer-command, or use --no-review."
        )
    return chosen.writer
