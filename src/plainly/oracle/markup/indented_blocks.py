"""Lines of text and the blocks that they make, for the formats in which indentation gives the structure."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainly.oracle.markup.builder import BlockBuilder
from plainly.oracle.outline import Block, Mark, Outline, Role, Room
from plainly.oracle.source import Excerpt, Span

TAB_WIDTH = 8


class Line(NamedTuple):
    text: str  # With no white space at either end.
    start: int
    indent: int  # In columns.
    lead: str  # What puts a new line of text below this one, in the same column.

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, count: int) -> "Line":
        """The line without its first characters, such as a list marker."""
        rest = self.text[count:].lstrip()
        cut = len(self.text) - len(rest)
        width = len((" " * (self.indent % TAB_WIDTH) + self.text[:cut]).expandtabs()) - self.indent % TAB_WIDTH
        return Line(rest, self.start + cut, self.indent + width, self.lead + " " * width)

    def before(self, count: int) -> "Line":
        return self._replace(text=self.text[:count].rstrip())


def line_of(raw: str, start: int, gutter: str = "") -> Line:
    """`gutter` is what stands before `raw` in the source, such as a comment marker."""
    margin = raw[: len(raw) - len(raw.lstrip())]
    return Line(raw.strip(), start + len(margin), len(margin.expandtabs(TAB_WIDTH)), gutter + margin)


def raw_lines(source: str, span: Span) -> Iterator[tuple[str, int]]:
    """Each line of a span and its offset."""
    start = span.start
    for raw in span.of(source).split("\n"):
        yield raw, start
        start += len(raw) + 1


def end_of_paragraph(lines: Sequence[Line], index: int) -> int:
    while index < len(lines) and lines[index].text:
        index += 1
    return index


def end_of_indented(lines: Sequence[Line], index: int, indent: int) -> int:
    """The index of the first line of text, from `index` on, that is no deeper than `indent`."""
    while index < len(lines) and (not lines[index].text or lines[index].indent > indent):
        index += 1
    return index


def paragraph_of(
    source: str,
    lines: Sequence[Line],
    markup: re.Pattern[str],
    role: Role = "paragraph",
    room: Room = "blocks",
    prefix: str | None = None,
) -> list[Block]:
    """The block of some lines, if they show anything.

    Each alternative of `markup` has one named group, and its name without final digits says what the match is:

    - `atom` is one word that is not prose, `hidden` shows nothing, and `stop` ends a sentence.
    - `entity` shows its character, and `escape` shows the group in place of the match.
    - `italic`, `bold`, `link` and `other` hold prose, and the rest of the match is their markup.
    """
    # The white space after a line stands for the whole gap up to the next line.
    pieces = [*(Span(line.start, line.end + 1) for line in lines[:-1]), Span(lines[-1].start, lines[-1].end)]
    excerpt = Excerpt(source, pieces)
    builder = BlockBuilder(excerpt.text)
    _read_inline(builder, markup, excerpt.text, 0, len(excerpt.text))
    further = lines[min(1, len(lines) - 1)].lead if prefix is None else prefix
    block = builder.build(Span(0, len(excerpt.text)), role, room, further)
    return Outline([block]).mapped(excerpt.to_source).blocks if block else []


def _read_inline(builder: BlockBuilder, markup: re.Pattern[str], text: str, start: int, end: int) -> None:
    for match in markup.finditer(text, start, end):
        builder.copy(start, match.start())
        group = match.lastgroup or ""
        match group.rstrip("0123456789"):
            case "atom":
                builder.atom(*match.span())
            case "stop":
                builder.stop(*match.span())
            case "entity":
                builder.put(html.unescape(match[0]), *match.span())
            case "escape":
                builder.put(match[group], *match.span())
            case "italic" | "bold" | "link" | "other" as kind:
                inner = Span(*match.span(group))
                builder.mark(Mark(kind, Span(match.start(), inner.start), Span(inner.end, match.end())))
                _read_inline(builder, markup, text, *inner)
        start = match.end()
    builder.copy(start, end)
