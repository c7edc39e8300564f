"""Turns running text and its markup into blocks. A tag that is not inline ends a block."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from plainly.oracle.markup import elements
from plainly.oracle.markup.builder import BlockBuilder
from plainly.oracle.markup.inline_markup import Markup
from plainly.oracle.outline import Landmark, Mark, Outline, Role, Room
from plainly.oracle.source import Span

_TAGS = ("open", "close", "empty")
_ROLES: dict[str, Role] = {"blockquote": "quote", "table": "table", "ul": "item", "ol": "item"}
_CLOSER = re.compile(r"</([\w.:-]*+)")
_VISIBLE = re.compile(r"\S")
_INDENT = re.compile(r"\n([ \t]*)[^\n]*\Z")
_LONGEST_INDENTED_START = 200


class Place(NamedTuple):
    """Where running text stands. With no prefix, each block keeps the indent of its own first line."""

    role: Role = "paragraph"
    room: Room = "lines"
    prefix: str | None = None


class Flow:
    """Call `read` in source order, because an element can hold the text of several calls."""

    def __init__(self, text: str, outline: Outline, stray_opener: re.Pattern[str] | None = None) -> None:
        """`stray_opener` finds the start of markup that has no end, which shows as text here but can break a page."""
        self._text = text
        self._stray_opener = stray_opener
        self._outline = outline
        self._open: Counter[str] = Counter()
        self._in_heading = False

    def read(self, span: Span, pieces: Sequence[Markup], marks: Iterable[Mark], place: Place) -> None:
        marks = list(marks)
        if any(piece.kind in _TAGS for piece in pieces):
            pieces = self._settle_tags(span, pieces, marks)
        marks.sort(key=lambda mark: mark.opener)
        start = span.start
        inside: list[Markup] = []
        for piece in pieces:
            if piece.body:
                self._outline.comments.append(piece.body)
            if piece.kind == "code" or piece.kind in _TAGS:
                # A blank line or a list would end the HTML that shares lines with this text.
                place = place._replace(room="line" if place.room == "line" else "lines")
                self._add_block(Span(start, piece.start), inside, marks, place)
                self._pass_boundary(piece)
                start, inside = piece.end, []
            else:
                inside.append(piece)
        self._add_block(Span(start, span.end), inside, marks, place)
        self._in_heading &= place.room != "blocks"

    def _pass_boundary(self, piece: Markup) -> None:
        name = piece.value
        self._outline.landmarks.append(Landmark("code" if piece.kind == "code" else "html", piece.start))
        if name != "div":
            self._in_heading = piece.kind == "open" and name in elements.HEADINGS
        if name in _ROLES and piece.kind == "close":
            self._open[name] = max(self._open[name] - 1, 0)
        elif name in _ROLES and self._is_closed(piece):
            self._open[name] += 1

    def _role(self, place: Place) -> Role:
        if place.role in ("heading", "table", "quote"):
            return place.role
        role = next((role for name, role in _ROLES.items() if self._open[name]), place.role)
        return "heading" if self._in_heading and role in ("paragraph", "item") else role

    def _add_block(self, span: Span, pieces: list[Markup], marks: list[Mark], place: Place) -> None:
        span, pieces = self._trimmed(span, pieces)
        if span.start >= span.end:
            return
        builder = BlockBuilder(self._text)
        position = span.start
        for start, end, kind, value, _ in pieces:
            if position < start:
                self._copy(builder, position, start)
            if kind == "atom":
                builder.atom(start, end)
            elif kind == "put":
                builder.put(value, start, end)
            elif kind == "stop":
                builder.stop(start, end)
            position = end
        self._copy(builder, position, span.end)
        first, last = (bisect_left(marks, edge, key=lambda mark: mark.opener.start) for edge in span)
        for mark in marks[first:last]:
            if mark.closer.end <= span.end:
                builder.mark(mark)
        prefix = self._indent_at(span.start) if place.prefix is None else place.prefix
        if block := builder.build(span, self._role(place), place.room, prefix):
            self._outline.blocks.append(block)

    def _copy(self, builder: BlockBuilder, start: int, end: int) -> None:
        builder.copy(start, end)
        if self._stray_opener:
            openers = self._stray_opener.finditer(self._text, start, end)
            self._outline.landmarks += [Landmark("stray opener", opener.start()) for opener in openers]

    def _trimmed(self, span: Span, pieces: list[Markup]) -> tuple[Span, list[Markup]]:
        """Without the spaces, comments and line breaks at both ends."""
        (start, end), first, last = span, 0, len(pieces)
        while first < last and pieces[first].kind in ("comment", "stop") and self._is_blank(start, pieces[first].start):
            start, first = pieces[first].end, first + 1
        while (
            first < last and pieces[last - 1].kind in ("comment", "stop") and self._is_blank(pieces[last - 1].end, end)
        ):
            end, last = pieces[last - 1].start, last - 1
        text = self._text[start:end]
        return Span(end - len(text.lstrip()), start + len(text.rstrip())), pieces[first:last]

    def _is_blank(self, start: int, end: int) -> bool:
        return not _VISIBLE.search(self._text, start, end)

    def _indent_at(self, offset: int) -> str:
        indent = _INDENT.search(self._text, max(offset - _LONGEST_INDENTED_START, 0), offset)
        return indent[1] if indent else ""

    def _settle_tags(self, span: Span, pieces: Sequence[Markup], marks: list[Mark]) -> list[Markup]:
        """Hides each inline tag, and adds its mark. An element of an unknown type is inline if words touch it."""

        def touches_words(first: int, last: int) -> bool:
            before = pieces[first - 1] if first else Markup(0, span.start, "code")
            after = pieces[last + 1] if last + 1 < len(pieces) else Markup(span.end, 0, "code")
            return not (
                self._is_blank(before.end, pieces[first].start) and self._is_blank(pieces[last].end, after.start)
            ) or any(
                piece.kind in ("atom", "put", "hidden") or piece.value in elements.INLINE for piece in (before, after)
            )

        settled = list(pieces)
        for first, last in _elements(pieces):
            opener, closer = pieces[first], pieces[last]
            is_known_inline = opener.value in elements.INLINE
            if opener.value in elements.BLOCKS or not (is_known_inline or touches_words(first, last)):
                continue
            if first == last and not is_known_inline and self._holds_blocks(opener, span):
                continue
            if first == last:
                # A lone tag among words is a placeholder, such as <name>, or a component that shows something.
                settled[first] = opener._replace(kind="hidden" if is_known_inline or opener.kind == "close" else "atom")
                if settled[first].kind == "hidden":  # No rule sees it, but it changes how the rest of the page looks.
                    self._outline.landmarks.append(Landmark("lone tag", opener.start))
            else:
                settled[first], settled[last] = opener._replace(kind="hidden"), closer._replace(kind="hidden")
                marks.append(self._mark(opener, closer))
        return settled

    def _holds_blocks(self, tag: Markup, span: Span) -> bool:
        """Whether a lone tag at an edge of its paragraph belongs to an element around several paragraphs."""
        if tag.kind == "close":
            return self._is_blank(tag.end, span.end)
        return tag.kind == "open" and self._is_closed(tag) and self._is_blank(span.start, tag.start)

    def _is_closed(self, opener: Markup) -> bool:
        return self._last_closers.get(opener.value.lower(), -1) >= opener.end

    @cached_property
    def _last_closers(self) -> dict[str, int]:
        return {closer[1].lower(): closer.start() for closer in _CLOSER.finditer(self._text)}

    def _mark(self, opener: Markup, closer: Markup) -> Mark:
        """`b` and `i` set off a term with no stress, and a tag with attributes has a job beyond its look."""
        spans = Span(opener.start, opener.end), Span(closer.start, closer.end)
        tag = spans[0].of(self._text).lower()
        if tag in ("<em>", "<strong>"):
            return Mark("italic" if tag == "<em>" else "bold", *spans)
        return Mark("link" if opener.value == "a" else "other", *spans)


def _elements(pieces: Sequence[Markup]) -> Iterator[tuple[int, int]]:
    """The indexes of the two tags of each element. A tag with no partner gives its own index twice."""
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    for index, piece in enumerate(pieces):
        if piece.kind == "open":
            unclosed[piece.value].append(index)
        elif piece.kind == "close" and unclosed[piece.value]:
            yield unclosed[piece.value].pop(), index
        elif piece.kind in _TAGS:
            yield index, index
    yield from ((index, index) for indexes in unclosed.values() for index in indexes)
