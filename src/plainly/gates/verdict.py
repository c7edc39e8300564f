"""What the gates answer. No field approves a tool call, so the permission rules of the user always apply."""

from dataclasses import dataclass

import msgspec

from plainly.gates.events import Repairable
from plainly.settings.gates import Mode


class Score(msgspec.Struct, frozen=True):
    """The counts of a reply as the user saw it."""

    words: int
    errors: int
    warnings: int


@dataclass(frozen=True)
class Status:
    mode: Mode
    holds_replies: bool  # The host must hide the stream and send a `Hold`, if it can.
    score: Score | None  # Of the last reply.
    badge: str  # The mode and the score in one short line. It is empty if the settings turn it off.


@dataclass(frozen=True)
class Question:
    """One call of the host's own model, with no tools and no history."""

    system: str
    prompt: str


@dataclass(frozen=True)
class Verdict:
    """An empty field means no opinion."""

    denial: str = ""  # Refuse the tool call, and give this to the model. Ignore it for other events.
    consent: str = ""  # Ask the user this, and run the tool call only after a yes. The caller must have `can_ask`.
    repaired: Repairable | None = None  # Run this in place of the tool call. It has the same shape.
    retry: str = ""  # Refuse the `Stop`, and give this to the model.
    context: str = ""  # For the model. It stops nothing.
    notice: str = ""  # For the user.
    question: Question | None = None
    reply: str | None = None  # The end of a hold. With no `reply` and no `question`, show the original.
    status: Status | None = None  # None after a tool call or a failure.
    failed: bool = False  # plainly itself failed, and the `notice` has the cause.
