"""Keeps a user's text from acting as commands to a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Show each control code but tab and line feed as one replacement character, so that columns still line up."""
    return _CONTROL.sub("\ufffd", text)


def printable_words(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(printable(text).split())
