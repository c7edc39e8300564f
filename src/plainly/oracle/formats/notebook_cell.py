"""One Markdown cell of a notebook, as an editor or the tool of an agent gives it."""

from plainly.oracle.formats.markdown import FORMAT as MARKDOWN
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.markdown.jupyter import read_cell

    return read_cell(text, path)


FORMAT = MARKDOWN._replace(kind="notebook-cell", outline=_outline, suffixes=(), aliases=())
