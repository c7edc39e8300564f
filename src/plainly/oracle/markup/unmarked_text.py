"""Reads the lines of text that has no markup language: paragraphs, bullet items, indented code and headings."""

import re
from collections.abc import Iterable

from plainly.oracle.literals import PROMPT
from plainly.oracle.markup.flow import Flow, Place
from plainly.oracle.markup.inline_markup import CodeSpans, Markup
from plainly.oracle.outline import Landmark, Outline, Role
from plainly.oracle.source import Span
from plainly.oracle.suppression import DIRECTIVE

_LINE = re.compile(r"^.*$", re.MULTILINE)
_BULLET = re.compile(r"(?:[-*+•‣◦]|(?P<number>\d{1,3}|[a-z](?=\)))[.)]|\(\w{1,2}\))[ \t]+(?:\[[ xX]\][ \t]+)?(?=\S)")
_RULE = re.compile(r"([-=~^*_#+])(?: ?\1){2,}+$")
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}+(?=\w)")
_HEADING = re.compile(r"#{1,6}[ \t]+")
_QUOTE = re.compile(r"(?:>[ \t]*)++")
_TABLE = re.compile(r"\|.*\|$|\+[-=+]{3,}$")
_DOCTEST = re.compile(r">>> ")
_DIRECTIVE_LINE = re.compile(rf"(?:<!--|[#/;%*.]*+)[ \t]*+(?={DIRECTIVE.pattern})")
_BACKTICKS = re.compile("`+")
_CODE_INDENT = 4


def lines_of(text: str) -> list[Span]:
    return [Span(*line.span()) for line in _LINE.finditer(text)]


def read_lines(text: str, lines: Iterable[Span], outline: Outline, *, hash_role: Role = "heading") -> None:
    """Adds the lines to the outline. A gap between two of them ends a paragraph.

    `hash_role` is the role of a line that starts with "# ".
    """
    reader = _Reader(text, outline, hash_role)
    for line in lines:
        reader.read(line)
    reader.end_paragraph()


def read_running_text(flow: Flow, text: str, span: Span, place: Place) -> None:
    """The only inline markup is the backtick."""
    code_spans = CodeSpans(text, span)
    pieces = []
    position = span.start
    while opener := _BACKTICKS.search(text, position, span.end):
        end = code_spans.end_of(Span(*opener.span()))
        if end:
            pieces.append(Markup(opener.start(), end, "atom"))
        position = end or opener.end()
    flow.read(span, pieces, (), place)


def directive_in(text: str, line: Span) -> Span | None:
    """The comment text of a line that holds a directive, with or without a comment marker."""
    marker = _DIRECTIVE_LINE.match(text, *line)
    return marker and Span(marker.end(), line.end - 3 * text.endswith("-->", *line))


class _Reader:
    def __init__(self, text: str, outline: Outline, hash_role: Role) -> None:
        self._text = text
        self._hash_role = hash_role
        self._outline = outline
        self._flow = Flow(text, outline)
        self._paragraph: list[Span] = []
        self._place = Place()
        self._margin = 0  # The indent of the prose above. Code stands further in.
        self._fence = ""
        self._code_indent: int | None = None  # Until a blank line, each line with this indent or more is code.
        self._position = 0

    def read(self, line: Span) -> None:
        raw = line.of(self._text)
        content = Span(line.end - len(raw.lstrip()), line.start + len(raw.rstrip()))
        lead = self._text[line.start : content.start]
        indent = len(lead.expandtabs(_CODE_INDENT))
        if line.start > self._position + 1:
            self.end_paragraph()
        self._position = line.end
        if self._fence:
            self._fence = "" if raw.strip().startswith(self._fence) else self._fence
        elif not raw.strip():
            self.end_paragraph()
            self._code_indent = None
        elif comment := directive_in(self._text, content):
            self.end_paragraph()
            self._outline.comments.append(comment)
        elif self._code_indent is None or indent < self._code_indent:
            self._code_indent = None
            if not self._read_structure(content, indent):
                self._read_prose(content, lead, indent)

    def end_paragraph(self) -> None:
        if self._paragraph:
            span = Span(self._paragraph[0].start, self._paragraph[-1].end)
            read_running_text(self._flow, self._text, span, self._place)
            self._paragraph = []

    def _read_structure(self, content: Span, indent: int) -> bool:
        text = self._text
        follows_lead_in = not self._paragraph or text[self._paragraph[-1].end - 1] == ":"
        if fence := _FENCE.match(text, *content):
            self._fence = fence[0]
            self._add_landmark("fence", content)
        elif _RULE.match(text, *content):
            if len(self._paragraph) == 1 and self._place.role == "paragraph":
                self._place = Place("heading", "line", "")
            self._add_landmark("rule", content)
        elif PROMPT.match(text, *content) or _DOCTEST.match(text, *content):
            self._code_indent = indent if _DOCTEST.match(text, *content) else indent + 1
            self._add_landmark("code", content)
        elif follows_lead_in and indent >= self._margin + _CODE_INDENT and not _BULLET.match(text, *content):
            self._code_indent = self._margin + _CODE_INDENT
            self._add_landmark("code", content)
        elif heading := _HEADING.match(text, *content):
            self._add_line(self._hash_role, content, heading.end())
        elif quote := _QUOTE.match(text, *content):
            self._add_line("quote", content, quote.end())
        elif _TABLE.match(text, *content):
            self._add_line("table", content, content.start)
        else:
            return False
        return True

    def _read_prose(self, content: Span, lead: str, indent: int) -> None:
        bullet = _BULLET.match(self._text, *content)
        # A wrapped line can start with a number that ends a sentence.
        is_wrapped = (
            self._paragraph and self._place.role == "paragraph" and self._text[self._paragraph[-1].end - 1] not in ".:"
        )
        if bullet and not (is_wrapped and bullet["number"] not in (None, "1", "a")):
            self._add_landmark("item", content)
            prefix = lead + " " * len(bullet[0].expandtabs(_CODE_INDENT))
            self._place, self._margin = Place("item", "blocks", prefix), indent + len(prefix) - len(lead)
            content = Span(bullet.end(), content.end)
        elif not self._paragraph:
            in_item = self._place.role == "item" and indent >= self._margin
            self._place, self._margin = Place("item" if in_item else "paragraph", "blocks", lead), indent
        self._paragraph.append(content)

    def _add_landmark(self, kind: str, content: Span) -> None:
        self.end_paragraph()
        self._outline.landmarks.append(Landmark(kind, content.start))

    def _add_line(self, role: Role, content: Span, start: int) -> None:
        self._add_landmark(role, content)
        read_running_text(self._flow, self._text, Span(start, content.end), Place(role, "line", ""))
