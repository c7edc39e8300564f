"""The choice of a writer. A project file cannot set this section, because a cloned repository is not trusted."""

from typing import Annotated, Literal

import msgspec

from plainly.settings.section import Section

WriterName = Literal["auto", "claude", "builtin", "anthropic", "openai", "command"]


class WriterSettings(Section, frozen=True):
    name: WriterName = "auto"
    model: str | None = None
    url: str | None = None
    command: str | None = None
    key_variable: str | None = None  # The name of a variable, so that no settings value ever holds a key.
    timeout: Annotated[float, msgspec.Meta(gt=0)] = 300
