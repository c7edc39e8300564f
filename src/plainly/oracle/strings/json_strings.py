"""Finds the strings of a JSON text. The parser of the standard library gives no offsets."""

import json
import re
from collections.abc import Iterator
from typing import Any

from plainly.limits import MAX_NESTING
from plainly.oracle.source import BOM, Span
from plainly.oracle.strings.syntax import KeyPath, broken_at, too_deep_at

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?(?P<colon>\s*+:)?|[\[\]{},]', re.DOTALL)


def load_json(source: str, path: str) -> Any:
    try:
        # With a space for the byte order mark, each offset stays. Python limits the digits of a whole number.
        return json.loads(" " + source[1:] if source.startswith(BOM) else source, parse_int=float)
    except json.JSONDecodeError as error:
        raise broken_at(source, error.pos, path, f"this is not valid JSON ({error.msg.removesuffix(' at')})") from error
    except RecursionError as error:
        raise too_deep_at(source, 0, path) from error


def json_strings(source: str) -> Iterator[tuple[KeyPath, Span]]:
    """Each string that is a value, without its quotes. It also gets through a text that is not valid."""
    keys: list[str | int] = []
    for token in _TOKEN.finditer(source):
        start, first = token.start(), source[token.start()]
        if first in "[{":
            keys.append(0 if first == "[" else "")
        elif not keys:
            continue
        elif first in "]}":
            keys.pop()
        elif first == ",":
            keys[-1] = keys[-1] + 1 if isinstance(keys[-1], int) else ""
        elif token["colon"]:
            keys[-1] = source[start + 1 : token.start("colon")].rstrip()[:-1]
        elif len(keys) <= MAX_NESTING:
            yield tuple(keys), Span(start + 1, token.end() - 1)
