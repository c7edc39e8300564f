"""Joins the two passes over Markdown: first the blocks, then the running text in them."""

from dataclasses import replace

from plainly.oracle.markup.embedded import STRAY_JSX_OPENER, STRAY_OPENER
from plainly.oracle.markup.flow import Flow, Place
from plainly.oracle.markup.markdown.blocks import MARKDOWN, parse_blocks
from plainly.oracle.markup.markdown.inline import InlineScanner
from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.outline import Outline
from plainly.oracle.source import Span


def read_markdown(text: str, path: str, *, jsx: bool) -> Outline:
    return read_dialect(BlockState(text, path, MARKDOWN.parser, jsx=jsx), InlineScanner)


def read_dialect(state: BlockState, scanner_type: type[InlineScanner]) -> Outline:
    parse_blocks(state)
    # With spaces in place of its quote markers, a paragraph is one stretch of text at its own source offsets.
    text = _blanked(state.src, state.quote_markers)
    scanner = scanner_type(text, state.md, state.env["references"], jsx=state.jsx)
    flow = Flow(text, state.outline, STRAY_JSX_OPENER if state.jsx else STRAY_OPENER)
    blocks = state.outline.blocks
    for leaf in state.leaves:
        first = len(blocks)
        flow.read(leaf.span, *scanner.scan(leaf.span), Place(leaf.role, leaf.room, leaf.prefix))
        if leaf.in_columns:
            blocks[first:] = [replace(block, in_columns=True) for block in blocks[first:]]
    state.outline.landmarks += scanner.landmarks
    state.outline.landmarks.sort(key=lambda landmark: landmark.start)
    return state.outline


def _blanked(text: str, spans: list[Span]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], " " * (end - start)]
        position = end
    return "".join(parts) + text[position:]
