"""AsciiDoc, as Asciidoctor reads it. `.asc` is not among its suffixes, because most such files are PGP data."""

from plainly.oracle.format import Format
from plainly.oracle.line_syntax import LineSyntax
from plainly.oracle.outline import Outline

# A list marker, a label, a term, a title, a comment, a list of attributes, a block macro, a table or a rule.
_OPENER = (
    r"(?:[a-zA-Z]\.|[ivxIVX]+\)|•|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):|.*(?:::|;;))$|\.|//|\[|[\w-]+::\S*\[|,=|'{3}"
)
# An id in the lines above a section title, or the dot of a block title, which has no anchor.
_BEFORE_OWN_ANCHOR = (
    r"(?<![^\r\n\ufeff])"
    r"(?:\[(?:\[|[\w.%-]*+#|[^\r\n]*\bid=)[^\r\n]*+\s++(?:(?:\[|//)[^\r\n]*+\s++)*+(?:[=#]++[ \t]++)?|\.)\Z"
)


def _outline(text: str, path: str) -> Outline:
    from plainly.oracle.markup.asciidoc.blocks import read_asciidoc

    return read_asciidoc(text, path)


FORMAT = Format(
    "asciidoc",
    _outline,
    suffixes=(".adoc", ".asciidoc", ".ad"),
    is_documentation=True,
    has_bare_paragraphs=True,
    before_own_anchor=_BEFORE_OWN_ANCHOR,
    links_by_title=True,
    outline_states_places=True,
    has_tight_lists=True,
    underlines="=-~^+",
    comment=("// ", ""),
    favours_sentence_lines=True,
    line_syntax=LineSyntax(comment="//", hard_break="+", bullet="*", number=".", opener=_OPENER),
)
