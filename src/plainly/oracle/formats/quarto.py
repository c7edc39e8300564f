"""Quarto and R Markdown: the Markdown of Pandoc, with code that runs."""

from plainly.oracle.formats.markdown import FORMAT as MARKDOWN
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.markdown.pandoc.reader import read_pandoc

    return read_pandoc(text, path)


FORMAT = MARKDOWN._replace(kind="quarto", outline=_outline, suffixes=(".qmd", ".rmd", ".rmarkdown"), aliases=())
