"""AsciiDoc, as Asciidoctor reads it. `.asc` is not among its suffixes, because most such files are PGP data."""

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.asciidoc.blocks import read_asciidoc

    return read_asciidoc(text, path)


FORMAT = Format(
    "asciidoc",
    _outline,
    suffixes=(".adoc", ".asciidoc", ".ad"),
    is_documentation=True,
    has_bare_paragraphs=True,
    has_tight_lists=True,
    underlines="=-~^+",
    comment=("// ", ""),
)
