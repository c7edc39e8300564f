"""The choice of the judges. A project file cannot set these sections, because they choose a model."""

from typing import Literal

from plainly.settings.section import Section
from plainly.settings.writer import NotNegative

JudgeName = Literal["none", "entailment"]


class ReviewSettings(Section, frozen=True):
    """The reviewer runs on the writer's program or API."""

    enabled: bool | None = None  # None takes the default of the writer.
    model: str | None = None
    input_price: NotNegative | None = None  # Of that model. None takes the price of the writer.
    output_price: NotNegative | None = None


class JudgeSettings(Section, frozen=True):
    """The local judge."""

    name: JudgeName = "none"
    model: str | None = None  # A name on the model hub, or a folder.
