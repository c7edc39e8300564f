"""Finds the format of a file on the disk."""

import os
from contextlib import suppress
from pathlib import Path

from plainly.limits import MAX_FILE_BYTES
from plainly.oracle.format import Format
from plainly.oracle.formats import can_hold_prose, format_of


def format_of_file(path: Path) -> Format | None:
    """It reads the file only if the name gives no format. A fault is for the code that then reads it in full."""
    if (by_name := format_of(path.name)) or not can_hold_prose(path.name) or not os.path.isfile(path):
        return by_name
    with suppress(OSError), path.open("rb") as stream:
        return format_of(path.name, stream.read(MAX_FILE_BYTES).decode(errors="replace"))
    return None
