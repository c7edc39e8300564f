"""Takes the markers off comments, and joins line comments that stand below each other."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from plainly.oracle.markup.indented_blocks import Line, line_of, raw_lines
from plainly.oracle.outline import Room
from plainly.oracle.source import Span

Style = Literal["comment", "docstring", "pod"]

LINE_MARKER = re.compile(r"//+(?:!?<(?=\s)|!)?|#+(?:[:'](?=\s|$))?")
# The documentation of Elixir starts at its attribute.
_QUOTES = re.compile(r"(?:[rRuU]|@\w+[ (]+(?:~[sS])?)?(\"\"\"|'''|[\"'])")
_RIGHT_BORDER = re.compile(r"(?<=\s)(?:\*+|#+|//+|\\)$")
_FARTHEST_COLUMN = 400


class _BlockForm(NamedTuple):
    opener: re.Pattern[str]
    closer: str
    gutter: re.Pattern[str]  # What can start each further line.
    lead: str  # What starts a new line, if the comment shows none.


_BLOCK_FORMS = [
    _BlockForm(
        re.compile(r"/\*+(?:!?<(?=\s)|[!-](?=\s))?"),
        "*/",
        re.compile(r"[ \t]*(?:\*+(?=\s|$)|\*(?=[A-Za-z@][^*]*$)|\|(?=[\s-]|$)(?!.*\|))"),
        " * ",
    ),
    _BlockForm(re.compile(r"<#+"), "#>", re.compile(r"[ \t]*#+(?=\s|$)"), "   "),
    _BlockForm(re.compile(r"<!--+"), "-->", re.compile(r"[ \t]*~(?=\s|$)"), "     "),
]


class Comment(NamedTuple):
    """One comment as a reader sees it."""

    span: Span  # With the markers.
    lines: list[Line]
    style: Style
    room: Room
    verbatim: frozenset[int] = frozenset()  # The starts of the lines that its language does not take for prose.
    part_of: str = ""  # What a tool makes of it, if that depends on the comments next to it.

    def with_verbatim(self, lines: Iterable[Line]) -> "Comment":
        return self._replace(verbatim=frozenset(line.start for line in lines))


class _Place(NamedTuple):
    margin: str  # White space as wide as the text before the comment.
    follows_code: bool


def frames_of(source: str, comments: Iterable[Span], line_marker: re.Pattern[str]) -> Iterator[Comment]:
    run: list[Span] = []
    marker_of_run = ""
    for span in comments:
        marker = match[0] if (match := line_marker.match(source, *span)) else ""
        if run and not (marker == marker_of_run and _continues(source, run[-1], span)):
            yield _line_comments(source, run, marker_of_run)
            run = []
        if marker:
            run.append(span)
            marker_of_run = marker
        elif form := next((form for form in _BLOCK_FORMS if form.opener.match(source, span.start)), None):
            yield _block_comment(source, span, form)
        elif source.startswith("=", span.start):
            yield _documentation_block(source, span)
        elif quotes := _QUOTES.match(source, span.start):
            yield _docstring(source, span, quotes)
    if run:
        yield _line_comments(source, run, marker_of_run)


def _place(source: str, offset: int) -> _Place:
    # The bound keeps the work linear in a minified file, which has all its comments on one line.
    before = source[max(offset - _FARTHEST_COLUMN, 0) : offset].rpartition("\n")[2]
    follows_code = bool(before.strip())
    return _Place(re.sub(r"[^\t]", " ", before) if follows_code else before, follows_code)


def _continues(source: str, previous: Span, span: Span) -> bool:
    gap = source[previous.end : span.start]
    if not gap.isspace() or gap.count("\n") != 1:
        return False
    return _place(source, previous.start).margin.expandtabs() == gap[1:].expandtabs()


def _line_comments(source: str, run: list[Span], marker: str) -> Comment:
    place = _place(source, run[0].start)
    # What a backslash joins to a comment is the next line of code, so only the first line counts.
    texts = [Span(span.start + len(marker), span.end).of(source).partition("\n")[0] for span in run]
    lines = [
        line_of(raw, span.start + len(marker), place.margin + marker) for raw, span in zip(texts, run, strict=True)
    ]
    room: Room = "blocks" if not place.follows_code else "lines" if len(run) > 1 else "line"
    return Comment(Span(run[0].start, run[-1].end), list(map(_without_border, lines)), "comment", room)


def _block_comment(source: str, span: Span, form: _BlockForm) -> Comment:
    place, text = _place(source, span.start), span.of(source)
    opener = form.opener.match(text)
    start = span.start + (opener.end() if opener else 2)
    end = span.start + len(text[:-1].rstrip(form.closer[0])) if text.endswith(form.closer) else span.end
    (head, head_start), *rest = raw_lines(source, Span(start, max(start, end)))
    starred = [form.gutter.match(raw) for raw, _ in rest if raw.strip()]
    has_gutter = sum(map(bool, starred)) * 2 > len(starred)
    lines = []
    for raw, offset in rest:
        gutter = star[0] if has_gutter and (star := form.gutter.match(raw)) else ""
        lines.append(line_of(raw[len(gutter) :], offset + len(gutter), gutter))
    first = line_of(head, head_start)
    if has_gutter:
        first = _aligned(first, lines, "", deepest=1)
    else:
        default = place.margin + (" " * len(form.lead) if starred else form.lead)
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
