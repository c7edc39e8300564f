"""The choice of a writer. A project file cannot set this section, because a cloned repository is not trusted."""

from typing import Annotated, Literal

import msgspec

from plainly.settings.section import Count, Section

WriterName = Literal["auto", "claude", "builtin", "anthropic", "openai", "command"]
NotNegative = Annotated[float, msgspec.Meta(ge=0)]

MOST_SECONDS = 86_400


class WriterSettings(Section, frozen=True):
    name: WriterName = "auto"
    model: str | None = None
    url: str | None = None
    command: str | None = None
    key_variable: str | None = None  # The name of a variable, so that no settings value ever holds a key.
    timeout: Annotated[float, msgspec.Meta(gt=0, le=MOST_SECONDS)] = 300  # For one request, with its retries.
    temperature: NotNegative | None = None
    max_output_tokens: Count | None = None
    input_price: NotNegative | None = None  # In US dollars for a million tokens.
    output_price: NotNegative | None = None

    @property
    def has_prices(self) -> bool:
        return self.input_price is not None and self.output_price is not None
