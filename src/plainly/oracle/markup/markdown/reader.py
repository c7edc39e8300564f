"""Joins the two passes over Markdown: first the blocks, then the running text in them."""

from plainly.oracle.markup.embedded import STRAY_JSX_OPENER, STRAY_OPENER
from plainly.oracle.markup.flow import Flow, Place
from plainly.oracle.markup.markdown.blocks import parse_blocks
from plainly.oracle.markup.markdown.inline import InlineScanner
from plainly.oracle.outline import Landmark, Outline
from plainly.oracle.source import Span


def read_markdown(text: str, path: str, *, jsx: bool) -> Outline:
    state = parse_blocks(text, path, jsx=jsx)
    # With spaces in place of its quote markers, a paragraph is one stretch of text at its own source offsets.
    text = _blanked(text, state.quote_markers)
    scanner = InlineScanner(text, state.md, state.env["references"], jsx=jsx)
    flow = Flow(text, state.outline, STRAY_JSX_OPENER if jsx else STRAY_OPENER)
    for leaf in state.leaves:
        flow.read(leaf.span, *scanner.scan(leaf.span), Place(leaf.role, leaf.room, leaf.prefix))
    state.outline.landmarks += [Landmark("hard break", start) for start in scanner.hard_breaks]
    state.outline.landmarks.sort(key=lambda landmark: landmark.start)
    return state.outline


def _blanked(text: str, spans: list[Span]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], " " * (end - start)]
        position = end
    return "".join(parts) + text[position:]
