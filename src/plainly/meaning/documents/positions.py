"""Where each block stands in the structure of its page, and the breaches of that."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from plainly.meaning.breach import Breach, quoted
from plainly.oracle.document import Document
from plainly.oracle.outline import Block, Landmark
from plainly.oracle.source import Span

_LONGEST_LEAD = 400  # Of the text on a line before a block. A page of HTML can be one line.
_MARKER = re.compile(r"(\S+)\s*(\[[ xX*]\])?")
_INDENTS_ITS_BODY = re.compile(r"(?:!!!|\?\?\?\+?|===|\.\.) ")
_HASHES = re.compile(r"(#{1,6}|^={1,6})[ \t]+\Z")
_OWN_MARKS = re.compile(r"(?:> ?|#+[ \t]+)+\Z")
_UNDERLINE = re.compile(r"([!-/:-@\[-`{-~])\1*+")


class Position(NamedTuple):
    heading: int = 0  # Its level.
    quotes: int = 0  # How many block quotes hold it.
    column: int = 0  # Of a table.
    depth: int = 0  # How many list items and indented admonitions hold it, apart from the item that it opens.
    marker: str = ""  # "-" or "1.", if it opens a list item.
    box: str = ""  # Of a task.

    @property
    def form(self) -> str:
        if self.column:
            return f"a cell in column {self.column}"
        text = f"a heading of level {self.heading}" if self.heading else "running text"
        return text + " in a quote" * self.quotes


def positions_of(document: Document) -> dict[Span, Position]:
    """By the span of each block. The width of an indent and the style of a marker do not count."""
    is_stated = document.format.outline_states_places
    columns = dict(_stated_columns(document) if is_stated else _columns(document))
    styles = [(mark, False) for mark in document.format.underlines]
    positions = {}
    for block, depth, item in _stated_nesting(document) if is_stated else _nesting(document):
        lead = _lead(document, block.span.start)
        positions[block.span] = Position(
            heading=_heading_level(document, block, lead, styles),
            quotes=max(0 if "<" in lead else lead.count(">"), 1) if block.role == "quote" else 0,
            column=columns.get(block.span, 0),
            depth=depth,
            marker=("1." if re.search(r"[\w#.]", item[1]) else "-") if item else "",
            box=(item[2] or "").lower().replace("*", "x") if item and item.end() <= block.span.start else "",
        )
    return positions


def _nesting(document: Document) -> Iterator[tuple[Block, int, re.Match[str] | None]]:
    """Each block with its depth, and with the marker of the list item that it opens."""
    indents: list[int] = []  # Of each open item or admonition.
    item = None
    for event in _events(document):
        if isinstance(event, Block) or event.kind == "item" or _INDENTS_ITS_BODY.match(document.source, event.start):
            indent = _indent(document, event)
            while indents and indent < indents[-1] + 2:  # Numbers that align on the right differ by one column.
                indents.pop()
            if isinstance(event, Block):
                yield event, max(len(indents) - bool(item), 0), item
                item = None
            else:
                indents.append(indent)
                item = _MARKER.match(document.source, event.start) if event.kind == "item" else None
        elif event.kind == "comment":
            indents.clear()


def _stated_nesting(document: Document) -> Iterator[tuple[Block, int, re.Match[str] | None]]:
    """The same, for a format whose outline has the depths."""
    depth, item = 0, None
    for event in _events(document):
        if isinstance(event, Block):
            yield event, depth, item
            item = None
        elif event.kind == "item":
            item = _MARKER.match(document.source, event.start)
        elif event.kind.startswith("depth "):
            depth = int(event.kind.split()[1])


def depth_of_code(document: Document, span: Span) -> int:
    """Of the first block of code in a span, for a format whose outline has the depths. Elsewhere it is 0."""
    landmarks = document.outline.landmarks if document.format.outline_states_places else []
    first, last = (bisect_left(landmarks, edge, key=_start) for edge in span)
    code = (one.kind.split() for one in landmarks[first:last] if one.kind.startswith("code "))
    return next((int(depth) for _, depth in code), 0)


def _indent(document: Document, event: Landmark | Block) -> int:
    """The marks that open a heading, a quote or a row do not put it in the list above."""
    lead = _lead(document, _start(event))
    if isinstance(event, Block) and event.role == "table":
        lead = lead.partition("|")[0]
    elif isinstance(event, Block) and event.role in ("heading", "quote") and event.home == "page":
        lead = _OWN_MARKS.sub("", lead)
    return len(lead.expandtabs(4))


def underline_of(document: Document, block: Block) -> str:
    """The line of marks below a heading, if it has one."""
    line, _ = document.lines.position(block.span.end)
    if block.role != "heading" or line == len(document.lines) or _HASHES.search(_lead(document, block.span.start)):
        return ""
    fills_its_line = document.lines.span(line).of(document.source).strip() == block.span.of(document.source)
    if document.format.line_syntax and not fills_its_line:
        return ""  # Below the title of a block or a term, such a line opens the block.
    below = document.lines.span(line + 1).of(document.source).strip()
    return below if _UNDERLINE.fullmatch(below) else ""


def position_breaches(old: Sequence[Position], new: Sequence[Position], text: str) -> Iterator[Breach]:
    """For the blocks of one passage. A paragraph can become a list, and a list can become a paragraph."""
    was, now, name = old[0], new[0], quoted(text)
    if (before := _forms(old)) != (after := _forms(new)):
        yield Breach("structure", f"{name} was {before}, and now it is {after}.")
    elif was.depth != now.depth:
        yield Breach(
            "structure",
            f"The rewrite moved {name} {'into' if now.depth > was.depth else 'out of'} a list item or an admonition.",
        )
    elif len(old) == len(new) and was.marker != now.marker and "1." in (was.marker, now.marker) and was.marker:
        yield Breach("structure", f"{name} is {'now' if now.marker == '1.' else 'no longer'} a numbered step.")
    if {one.box for one in old if one.box} != {one.box for one in new if one.box}:
        yield Breach("structure", f"The rewrite changed the task box of {name}.")


def _forms(positions: Sequence[Position]) -> str:
    return " and ".join(sorted({position.form for position in positions}))


def _events(document: Document) -> Iterator[Landmark | Block]:
    return merge(document.outline.landmarks, document.outline.blocks, key=_start)


def _start(event: Landmark | Block) -> int:
    return event.start if isinstance(event, Landmark) else event.span.start


def _lead(document: Document, offset: int) -> str:
    line, _ = document.lines.position(offset)
    return document.source[max(document.lines.span(line).start, offset - _LONGEST_LEAD) : offset]


def rows_of(document: Document) -> Iterator[list[Block]]:
    """The cells on each line of a table. In HTML, the tags of a table are markup that must stay anyway."""
    cells = (block for block in document.outline.blocks if block.role == "table" and block.room == "line")
    return (list(row) for _, row in groupby(cells, lambda cell: document.lines.position(cell.span.start)[0]))


def _columns(document: Document) -> Iterator[tuple[Span, int]]:
    """An empty cell has no block, so the borders give the column."""
    for row in rows_of(document):
        lead = _lead(document, row[0].span.start)
        column, end = 1 - lead.lstrip().startswith("|"), row[0].span.start - len(lead)
        for cell in row:
            column += max(document.source.count("|", end, cell.span.start), cell is not row[0])
            end = cell.span.end
            yield cell.span, column


def _stated_columns(document: Document) -> Iterator[tuple[Span, int]]:
    """A row can have any number of lines, so only the outline knows the column."""
    column = 0
    for event in _events(document):
        if isinstance(event, Landmark) and event.kind.startswith("cell "):
            column = int(event.kind.split()[1])
        elif isinstance(event, Block) and event.role == "table":
            yield event.span, column


def _heading_level(document: Document, block: Block, lead: str, styles: list[tuple[str, bool]]) -> int:
    """Each new style of underline is the next level. This adds it to `styles`."""
    if block.role in ("heading", "quote") and block.home == "page" and (hashes := _HASHES.search(lead)):
        return len(hashes[1])
    if not (underline := underline_of(document, block)):
        return 0
    line, _ = document.lines.position(block.span.start)
    has_overline = line > 1 and document.lines.span(line - 1).of(document.source).strip() == underline
    if (style := (underline[0], has_overline)) not in styles:
        styles.append(style)
    return styles.index(style) + 1
