"""Asks a model for one verdict on each of several numbered items."""

import re

from plainly.errors import PlainlyError
from plainly.writer_protocol import Request, Writer


def numbered_verdicts(
    reader: Writer, request: Request, line: re.Pattern[str], numbers: list[int], demand: str
) -> dict[int, re.Match[str]]:
    """The first group of `line` is the number. `demand` is the message for an answer with other numbers."""
    answer = reader.write(request)
    verdicts = {int(match[1]): match for match in map(line.fullmatch, answer.text.splitlines()) if match}
    if answer.fault or sorted(verdicts) != numbers:
        raise PlainlyError(f"The reader gave no usable answer. {answer.fault or demand}")
    return verdicts
