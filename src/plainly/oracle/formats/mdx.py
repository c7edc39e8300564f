"""MDX: Markdown with JSX and JavaScript expressions, and with no indented code."""

from plainly.oracle.formats.markdown.reader import read_markdown
from plainly.oracle.outline import Outline


def outline(text: str, path: str) -> Outline:
    return read_markdown(text, path, jsx=True)
