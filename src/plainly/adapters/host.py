"""What the adapter of a host must give. A module with these functions satisfies it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from plainly.gates.events import Caller, Event
from plainly.gates.verdict import Verdict

Json = dict[str, Any]


@dataclass(frozen=True)
class Hook:
    """One run of `plainly hook`. The resident process serves it, so `os.environ` and `Path.cwd` are not the host's."""

    payload: Json  # Empty if the input was not a JSON object.
    arguments: Sequence[str]  # After the name of the host.
    cwd: Path
    environ: Mapping[str, str]  # Only the variables that `resident.client` lists.

    def text(self, key: str) -> str:
        """A field of the payload, or an empty text if it is absent or has another type."""
        value = self.payload.get(key)
        return value if isinstance(value, str) else ""


class Host(Protocol):
    def caller(self, hook: Hook) -> Caller:
        """It must not raise, because a failure needs a caller too."""

    def decode(self, hook: Hook) -> Event | None:
        """None for an event that no gate wants. Raise `PlainlyError` for a malformed one."""

    def encode(self, verdict: Verdict, hook: Hook) -> Json | list[Json] | None:
        """None prints nothing, and a list prints a line for each item. It must not raise, whatever the payload is."""
