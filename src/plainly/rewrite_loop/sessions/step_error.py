"""The failure of a step that a session cannot take now."""

from typing import Literal

from plainly.errors import PlainlyError

Step = Literal["start", "show", "review"]


class StepError(PlainlyError):
    """Its advice names a command. A caller with no shell takes `fact`, and words the advice for `way_out` itself."""

    def __init__(self, fact: str, way_out: Step, advice: str) -> None:
        super().__init__(f"{fact} {advice}")
        self.fact = fact
        self.way_out = way_out
