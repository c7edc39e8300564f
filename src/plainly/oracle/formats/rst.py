"""reStructuredText, with the directives and roles of Sphinx."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline
from plainly.oracle.source import Span


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.indented_blocks import line_of, raw_lines
    from plainly.oracle.markup.rst.blocks import Reader

    reader = Reader(text, path)
    reader.read([line_of(raw, start) for raw, start in raw_lines(text, Span(0, len(text)))])
    return reader.outline


FORMAT = Format(
    "rst", _outline, suffixes=(".rst",), is_documentation=True, has_bare_paragraphs=True, comment=(".. ", "")
)
