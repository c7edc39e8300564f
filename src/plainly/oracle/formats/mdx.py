"""MDX: Markdown with JSX and JavaScript expressions, and with no indented code."""

from plainly.oracle.formats.markdown import FORMAT as MARKDOWN
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.markdown.reader import read_markdown

    return read_markdown(text, path, jsx=True)


FORMAT = MARKDOWN._replace(kind="mdx", outline=_outline, suffixes=(".mdx",), aliases=(), comment=("{/* ", " */}"))
