"""Reads HTML, as a reader sees it."""

import re
from collections.abc import Iterator

from plainly.oracle.markup import elements
from plainly.oracle.markup.embedded import STRAY_OPENER, Embedded
from plainly.oracle.markup.flow import Flow, Place
from plainly.oracle.markup.front_matter import read_front_matter
from plainly.oracle.markup.inline_markup import Markup
from plainly.oracle.outline import Outline
from plainly.oracle.source import Span

_MARKUP_START = re.compile("[<{&]")


def read_html(text: str) -> Outline:
    result = Outline()
    start = read_front_matter(text, result)
    Flow(text, result, STRAY_OPENER).read(Span(start, len(text)), list(_pieces(text, start)), (), Place())
    return result


def _pieces(text: str, position: int) -> Iterator[Markup]:
    embedded = Embedded(text)
    while match := _MARKUP_START.search(text, position):
        start = match.start()
        piece = embedded.at(start, len(text))
        if (piece.kind == "open" and piece.value in elements.CODE_BLOCKS) if piece else text.startswith("<!--", start):
            # With no closer, a browser reads all of the rest as the script or the comment.
            piece = Markup(start, len(text), "code")
        if piece:
            yield piece
        position = piece.end if piece else match.end()
