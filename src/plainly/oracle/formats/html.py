"""HTML."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.html import read_html

    return read_html(text)


FORMAT = Format(
    "html", _outline, suffixes=(".html", ".htm"), html="whole", has_heading_anchors=False, comment=("<!-- ", " -->")
)
