"""Plain text."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.unmarked_text import lines_of, read_lines

    result = Outline()
    read_lines(text, lines_of(text), result)
    return result


FORMAT = Format(
    "text",
    _outline,
    suffixes=(".txt", ".text"),
    can_be_code=True,
    has_bare_data=True,
    has_bare_paragraphs=True,
    has_heading_anchors=False,
)
