"""Plain text."""

from plainly.oracle.formats.unmarked_text import lines_of, read_lines
from plainly.oracle.outline import Outline


def outline(text: str, path: str) -> Outline:
    result = Outline()
    read_lines(text, lines_of(text), result)
    return result
