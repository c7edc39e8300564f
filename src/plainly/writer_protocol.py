"""What the loop and a writer say to each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from plainly.errors import PlainlyError


class Usage(msgspec.Struct, frozen=True):
    input_tokens: int = 0  # With the tokens that a cache served.
    output_tokens: int = 0
    cost: float | None = None  # In US dollars. None if the price is not known.

    def __add__(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            sum(costs) if costs else None,
        )


@dataclass(frozen=True)
class Request:
    system: str  # The same for each request of a run, so a server can cache it.
    prompt: str
    passages: Mapping[str, str] = field(default_factory=dict)  # The text of each passage in the prompt, by id.


@dataclass(frozen=True)
class Answer:
    text: str
    usage: Usage = field(default_factory=Usage)
    fault: str | None = None  # Why the text is of no use: it was cut or refused. That costs one attempt.


class WriterError(PlainlyError):
    """The writer cannot go on: it is not logged in, it failed, or it ran out of time."""


class Writer(Protocol):
    def write(self, request: Request) -> Answer:
        """Answer one request, or raise `WriterError`. Several threads can call this at once."""
        ...
