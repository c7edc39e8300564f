"""Markdown: CommonMark and GFM, with the extensions of the common site generators."""

from plainly.oracle.format import Format
from plainly.oracle.formats._named_keys import in_front_matter
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.markdown.reader import read_markdown

    return read_markdown(text, path, jsx=False)


FORMAT = Format(
    "markdown",
    _outline,
    suffixes=(".md", ".markdown", ".mdown", ".mkd"),
    aliases=("prose-file",),
    strings=in_front_matter,
    is_documentation=True,
    html="elements",
    has_bare_data=True,
    has_bare_paragraphs=True,
    has_hard_breaks=True,
    has_tight_lists=True,
    underlines="=-",
    comment=("<!-- ", " -->"),
)
