"""reStructuredText, with the directives and roles of Sphinx.

docutils gives no offsets and drops the body of each directive that it does not know, so this package reads the text.
"""

from plainly.oracle.formats.indented_blocks import line_of, raw_lines
from plainly.oracle.formats.rst.blocks import Reader
from plainly.oracle.outline import Outline
from plainly.oracle.source import Span


def outline(text: str, path: str) -> Outline:
    reader = Reader(text, path)
    reader.read([line_of(raw, start) for raw, start in raw_lines(text, Span(0, len(text)))])
    return reader.outline
