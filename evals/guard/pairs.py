"""The record of the guard's data files."""

import msgspec


class Pair(msgspec.Struct, frozen=True):
    """A rewrite whose faithfulness is known."""

    id: str
    source: str
    rewrite: str
    faithful: bool
    fault: str | None = None
