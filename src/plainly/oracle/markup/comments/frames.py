"""Takes the markers off comments, and joins line comments that stand below each other."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from plainly.oracle.markup.indented_blocks import Line, line_of, raw_lines
from plainly.oracle.outline import Room
from plainly.oracle.source import Span

Style = Literal["comment", "docstring", "pod"]

_LINE_MARKER = re.compile(r"//+(?:!?<(?=\s)|!)?|#+(?:[:'](?=\s|$))?")
_BLOCK_OPENER = re.compile(r"/\*+(?:!?<(?=\s)|[!-](?=\s))?")
_QUOTES = re.compile(r"[rRuU]?(\"\"\"|'''|[\"'])")
_STAR_GUTTER = re.compile(r"[ \t]*\*+(?=\s|$)|[ \t]*\*(?=[A-Za-z@][^*]*$)")
_RIGHT_BORDER = re.compile(r"(?<=\s)(?:\*+|#+|//+|\\)$")
_FARTHEST_COLUMN = 400


class Comment(NamedTuple):
    """One comment as a reader sees it."""

    span: Span  # With the markers.
    lines: list[Line]
    style: Style
    room: Room


class _Place(NamedTuple):
    margin: str  # White space as wide as the text before the comment.
    follows_code: bool


def frames_of(source: str, comments: Iterable[Span]) -> Iterator[Comment]:
    run: list[Span] = []
    for span in comments:
        if run and not _continues(source, run[-1], span):
            yield _line_comments(source, run)
            run = []
        if _LINE_MARKER.match(source, span.start):
            run.append(span)
        elif source.startswith("/*", span.start):
            yield _block_comment(source, span)
        elif source.startswith("=", span.start):
            yield _documentation_block(source, span)
        elif quotes := _QUOTES.match(source, span.start):
            yield _docstring(source, span, quotes)
    if run:
        yield _line_comments(source, run)


def _place(source: str, offset: int) -> _Place:
    # The bound keeps the work linear in a minified file, which has all its comments on one line.
    before = source[max(offset - _FARTHEST_COLUMN, 0) : offset].rpartition("\n")[2]
    follows_code = bool(before.strip())
    return _Place(re.sub(r"[^\t]", " ", before) if follows_code else before, follows_code)


def _marker(source: str, span: Span) -> str:
    marker = _LINE_MARKER.match(source, span.start)
    return marker[0] if marker else ""


def _continues(source: str, previous: Span, span: Span) -> bool:
    gap = source[previous.end : span.start]
    if not gap.isspace() or gap.count("\n") != 1 or _marker(source, previous) != _marker(source, span):
        return False
    return _place(source, previous.start).margin.expandtabs() == gap[1:].expandtabs()


def _line_comments(source: str, run: list[Span]) -> Comment:
    marker, place = _marker(source, run[0]), _place(source, run[0].start)
    # What a backslash joins to a comment is the next line of code, so only the first line counts.
    texts = [Span(span.start + len(marker), span.end).of(source).partition("\n")[0] for span in run]
    lines = [
        line_of(raw, span.start + len(marker), place.margin + marker) for raw, span in zip(texts, run, strict=True)
    ]
    room: Room = "blocks" if not place.follows_code else "lines" if len(run) > 1 else "line"
    return Comment(Span(run[0].start, run[-1].end), list(map(_without_border, lines)), "comment", room)


def _block_comment(source: str, span: Span) -> Comment:
    place, text = _place(source, span.start), span.of(source)
    opener = _BLOCK_OPENER.match(text)
    start = span.start + (opener.end() if opener else 2)
    end = span.start + len(text[:-1].rstrip("*")) if text.endswith("*/") else span.end
    (head, head_start), *rest = raw_lines(source, Span(start, max(start, end)))
    starred = [_STAR_GUTTER.match(raw) for raw, _ in rest if raw.strip()]
    has_gutter = sum(map(bool, starred)) * 2 > len(starred)
    lines = []
    for raw, offset in rest:
        gutter = star[0] if has_gutter and (star := _STAR_GUTTER.match(raw)) else ""
        lines.append(line_of(raw[len(gutter) :], offset + len(gutter), gutter))
    first = line_of(head, head_start)
    if has_gutter:
        first = _aligned(first, lines, "", deepest=1)
    else:
        default = place.margin + ("   " if starred else " * ")
        first = _aligned(first, lines, default, deepest=len(place.margin.expandtabs()) + start - span.start + 2)
    is_among_code = place.follows_code or source[span.end : span.end + _FARTHEST_COLUMN].partition("\n")[0].strip()
    room: Room = "blocks" if not is_among_code else "lines" if rest else "line"
    return Comment(span, [_without_border(line) for line in (first, *lines)], "comment", room)


def _docstring(source: str, span: Span, quotes: re.Match[str]) -> Comment:
    place = _place(source, span.start)
    inside = Span(quotes.end(), span.end - len(quotes[1]))
    first, *lines = (line_of(raw, offset) for raw, offset in raw_lines(source, inside))
    first = _aligned(first, lines, place.margin, deepest=len(place.margin.expandtabs()) + quotes.end() - span.start)
    lines = [line.before(-1) if line.text.endswith("\\") else line for line in (first, *lines)]
    return Comment(span, lines, "docstring", "blocks" if len(quotes[1]) == 3 else "line")


def _documentation_block(source: str, span: Span) -> Comment:
    """POD of Perl, or the text from `=begin` to `=end` in Ruby."""
    lines = [line_of(raw, offset) for raw, offset in raw_lines(source, span)]
    if lines[0].text.startswith("=begin") and lines[-1].text.startswith("=end"):
        return Comment(span, lines[1:-1], "comment", "blocks")
    return Comment(span, lines, "pod", "lines")


def _aligned(first: Line, rest: list[Line], default_lead: str, deepest: int) -> Line:
    """The first line stands after the opener, so it takes the margin of the others, unless they are all deeper."""
    margin = min((line for line in rest if line.text), key=lambda line: line.indent, default=None)
    if margin is None:
        return first._replace(lead=default_lead)
    if margin.indent > deepest:
        return first._replace(indent=deepest, lead=default_lead or margin.lead.rstrip() + " ")
    return first._replace(indent=margin.indent, lead=margin.lead)


def _without_border(line: Line) -> Line:
    border = _RIGHT_BORDER.search(line.text)
    return line.before(border.start()) if border else line
