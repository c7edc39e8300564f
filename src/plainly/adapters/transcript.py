"""Reads the end of the JSON lines in which a host keeps a conversation."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from plainly.adapters.host import Json

_TAIL_BYTES = 4_000_000


def latest_records(path: Path) -> Iterator[Json]:
    """From the last record backward. A file that does not exist yet has none."""
    if not path.is_file():
        return
    with path.open("rb") as stream:
        stream.seek(max(stream.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        lines = stream.read().split(b"\n")
    for line in reversed(lines):
        with suppress(ValueError):  # The first line can lack its start, and the last line its end.
            if isinstance(record := json.loads(line), dict):
                yield record
