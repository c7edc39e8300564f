"""What the readers of JSON and of YAML share."""

from plainly.errors import BrokenDataError
from plainly.limits import MAX_NESTING
from plainly.oracle.source import Lines

KeyPath = tuple[str | int, ...]
"""The keys and the list indexes that lead from the top of a file to a value."""


def broken_at(source: str, offset: int, path: str, cause: str) -> BrokenDataError:
    line, column = Lines(source).position(offset)
    return BrokenDataError(f"{path}:{line}:{max(column, 1)}: {cause}. Repair the file, or exclude it.")


def too_deep_at(source: str, offset: int, path: str) -> BrokenDataError:
    return broken_at(source, offset, path, f"the nesting of the data is over the limit of {MAX_NESTING} levels")
