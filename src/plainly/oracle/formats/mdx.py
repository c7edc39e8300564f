"""MDX: Markdown with JSX and JavaScript expressions, and with no indented code."""

from plainly.oracle.format import Format
from plainly.oracle.formats._named_keys import in_front_matter
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.markdown.reader import read_markdown

    return read_markdown(text, path, jsx=True)


FORMAT = Format(
    "mdx",
    _outline,
    suffixes=(".mdx",),
    strings=in_front_matter,
    is_documentation=True,
    html="elements",
    has_bare_data=True,
    has_bare_paragraphs=True,
    has_hard_breaks=True,
    has_tight_lists=True,
    underlines="=-",
    comment=("{/* ", " */}"),
)
