"""Prints a JSON document of any size in constant memory. Only ASCII goes out, so no control code does."""

import json
import sys
from collections.abc import Iterator


def print_document(value: object) -> None:
    """An iterator in `value` becomes an array with one item on each line."""
    sys.stdout.writelines(_pieces(value, "\n"))
    sys.stdout.write("\n")
    sys.stdout.flush()


def _pieces(value: object, margin: str) -> Iterator[str]:
    if not isinstance(value, dict | list | Iterator):
        yield json.dumps(value)
        return
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    inner, separator = margin + "  ", ""
    yield opener
    for item in value:
        yield separator + inner
        separator = ","
        if isinstance(value, dict):
            yield f"{json.dumps(item)}: "
            yield from _pieces(value[item], inner)
        elif isinstance(value, list):
            yield from _pieces(item, inner)
        else:
            yield json.dumps(item)
    yield (margin if separator else "") + closer
