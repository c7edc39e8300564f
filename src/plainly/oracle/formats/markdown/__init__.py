"""Markdown: CommonMark and GFM, with the extensions of the common site generators."""

from plainly.oracle.formats.markdown.reader import read_markdown
from plainly.oracle.outline import Outline


def outline(text: str, path: str) -> Outline:
    return read_markdown(text, path, jsx=False)
