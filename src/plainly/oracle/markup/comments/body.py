"""Finds the paragraphs of prose among the lines of one comment."""

import re
from dataclasses import replace
from typing import NamedTuple

from plainly.oracle.markup.comments import pragmas, tags
from plainly.oracle.markup.comments.code import Verdict, judge_line
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.examples import end_of_example, starts_example
from plainly.oracle.markup.comments.expectations import end_of_machine_block, is_expectation
from plainly.oracle.markup.comments.frames import Comment
from plainly.oracle.markup.comments.inline import BLOCK_TAG, POD_MARKUP
from plainly.oracle.markup.indented_blocks import Line, end_of_indented, end_of_paragraph, paragraph_of
from plainly.oracle.outline import Landmark, Outline, Role, Room
from plainly.oracle.source import Span
from plainly.oracle.suppression import is_directive

_LIST_MARKER = re.compile(r"(?:[-*+•]|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.)(?=\s+\S)")
_HEADING = re.compile(r"#{1,6} +(?=[A-Z`])|={1,4} +(?=[A-Z])|<h\d>|=head\d\s+")
_UNDERLINE = re.compile(r"([-=~^])\1{2,}$")
_OPENING_TAGS = re.compile(rf"(?:{BLOCK_TAG}\s*)+")
_CLOSING_TAG = re.compile(rf"(?:{BLOCK_TAG}|<pre>(?:\{{@code|<code>)?)$")
_POD_COMMAND = re.compile(r"=[a-z]")
_DOC_MARKER = re.compile(r"/\*[*!](?!\*)|//[/!](?!/)|#[:']")
_CODE_INDENT = 4
_ROOMS: tuple[Room, ...] = ("line", "lines", "blocks")


class _Scope(NamedTuple):
    """An open list item, tag or section. It holds the lines that are deeper than `outer`."""

    outer: int
    margin: int  # The column of its text. What is much deeper than that is code.
    section: tags.Section = "text"


def read_body(source: str, frame: Comment, suffix: str, check_prefixes: frozenset[str], dialect: Dialect) -> Outline:
    return _Body(source, frame, suffix, check_prefixes, dialect).read()


class _Body:
    """Each method that reads a construct takes the index of its first line and returns the index after its last."""

    def __init__(
        self, source: str, frame: Comment, suffix: str, check_prefixes: frozenset[str], dialect: Dialect
    ) -> None:
        self._source = source
        self._frame = frame
        self._lines = frame.lines
        self._suffix = suffix
        self._check_prefixes = check_prefixes
        self._dialect = dialect
        self._is_doc = frame.style == "docstring" or bool(_DOC_MARKER.match(source, frame.span.start))
        self._outline = Outline()
        self._scopes = [_Scope(-1, _margin(frame.lines))]
        self._numpy_section: tags.Section | None = None
        self._after_code = False
        self._after_notice = False

    def read(self) -> Outline:
        self._outline.comments += [Span(line.start, line.end) for line in self._lines if is_directive(line.text)]
        index = 0
        while index < len(self._lines):
            line = self._lines[index]
            if not line.text:
                index, self._after_code = index + 1, False
                continue
            while line.indent <= self._scopes[-1].outer:
                self._scopes.pop()
            if line.start in self._frame.verbatim:
                index = self._skip(index, index + 1)
                continue
            index = self._heading(index) or self._not_prose(index) or self._labelled(index) or self._plain(index)
        return self._outline

    def _heading(self, index: int) -> int | None:
        line = self._lines[index]
        if self._is_underlined(index):
            self._numpy_section = tags.section_of(line.text)
            self._add([line], "heading", "line")
            return self._skip(index + 1, index + 2)
        if (marker := _HEADING.match(line.text)) and not self._after_code and line.indent <= self._scopes[0].margin:
            self._add([line.after(marker.end())], "heading", "line")
            return self._skip(index, index + 1)
        if line.text.endswith(":") and (section := tags.section_of(line.text[:-1])):
            if section == "data":
                return self._skip(index, end_of_indented(self._lines, index + 1, line.indent))
            self._open(index, section)
            return self._skip(index, index + 1)
        return None

    def _not_prose(self, index: int) -> int | None:
        line = self._lines[index]
        if end := end_of_machine_block(self._lines, index, self._suffix) or end_of_example(self._lines, index):
            return self._skip(index, end)
        if self._frame.style == "pod":
            return (
                self._skip(index, end_of_paragraph(self._lines, index))
                if line.indent or _POD_COMMAND.match(line.text)
                else None
            )
        if self._is_machine_text(line):
            return self._skip(index, index + 1)
        if self._is_indented_code(index):
            return self._skip(index, end_of_indented(self._lines, index + 1, line.indent - 1))
        if self._numpy_section in ("names", "values", "data") and line.indent <= self._scopes[0].margin:
            if self._numpy_section == "data":
                return self._skip(index, end_of_indented(self._lines, index + 1, line.indent))
            if " : " in line.text or self._judge(line) != "prose":
                self._open(index)
                return self._skip(index, index + 1)
        return None

    def _labelled(self, index: int) -> int | None:
        line = self._lines[index]
        if label := self._label(line):
            self._mark("label", line)
            if label.holds == "block":
                later = range(index + 1, len(self._lines))
                return next((end for end in later if tags.is_tag(self._lines[end].text)), len(self._lines))
            if label.holds == "data":
                return end_of_indented(self._lines, index + 1, line.indent)
            self._open(index)
            first = line.after(label.length)
            hang = "" if line.text[0].isupper() and self._scopes[-2:-1] == self._scopes[:1] else self._dialect.hang
            return self._paragraph(index, first, "paragraph", "lines", line.lead + hang) if first.text else index + 1
        if (marker := _LIST_MARKER.match(line.text)) and not self._is_code(line):
            first = line.after(marker.end())
            self._mark("item", line)
            self._scopes.append(_Scope(line.indent, first.indent))
            return self._paragraph(index, first, "item", "blocks", first.lead)
        return None

    def _plain(self, index: int) -> int:
        line = self._lines[index]
        if opening := _OPENING_TAGS.match(line.text):
            self._mark("tag", line)
            first = line.after(opening.end())
            if not first.text:
                self._open(index)
                return index + 1
            return self._paragraph(index, first, "paragraph", "lines", line.lead)
        if self._is_code(line):
            self._after_code = True
            return self._skip(index, end_of_indented(self._lines, index + 1, line.indent + 1))
        return self._paragraph(index, line, "paragraph", "blocks", line.lead)

    def _paragraph(self, index: int, first: Line, role: Role, room: Room, prefix: str) -> int:
        self._after_code = False
        lines, end = [self._without_tail(first)], index + 1
        while lines[-1].end == self._lines[end - 1].end and end < len(self._lines) and self._continues(end, lines[-1]):
            lines.append(self._without_tail(self._lines[end]))
            end += 1
        whole = self._lines[end - 1]
        if lines[-1].end < whole.end:
            self._mark("tail", whole.after(max(lines[-1].end - whole.start, 0)))
        self._after_notice = self._after_notice or any(pragmas.is_legal_notice(line.text) for line in lines)
        if self._after_notice and any(pragmas.has_legal_words(line.text) for line in lines):
            return self._skip(index, end)
        if shown := [line for line in lines if line.text]:
            self._add(shown, role, room, prefix if len(shown) == 1 else None)
        if "<pre>" in whole.text[lines[-1].end - whole.start :]:
            later = range(end, len(self._lines))
            return next((after + 1 for after in later if "</pre>" in self._lines[after].text), len(self._lines))
        return (
            end_of_indented(self._lines, end, min(line.indent for line in lines)) if whole.text.endswith("::") else end
        )

    def _continues(self, index: int, previous: Line) -> bool:
        line = self._lines[index]
        if not line.text or self._frame.style == "pod":
            return bool(line.text) and not line.text.startswith("=cut")
        if end_of_machine_block(self._lines[index : index + 1], 0, self._suffix):
            return False
        if starts_example(line) or self._is_machine_text(line) or self._is_underlined(index):
            return False
        if _OPENING_TAGS.match(line.text) or (line.text.endswith(":") and tags.section_of(line.text[:-1])):
            return False
        is_open = not previous.text.endswith((".", ":", "!", "?"))
        if self._label(line) and (not is_open or not line.text[0].islower() or line.indent <= self._scopes[-1].margin):
            return False
        if _LIST_MARKER.match(line.text) and (not is_open or len(self._scopes) > 1 or line.text[0] in "-*1"):
            return False
        if line.indent > previous.indent + 1 and previous.text.endswith(":"):
            return False
        if line.indent <= self._scopes[-1].outer and (self._numpy_section or (not is_open and line.text[0].isupper())):
            return False
        verdict = self._judge(line)
        is_set_off = line.indent > previous.indent + 1 and len(self._scopes) == 1
        if verdict == "code":  # A sentence can wrap just before a call or a formula.
            return is_open and not is_set_off and not line.text.endswith((";", "{")) and self._is_mid_sentence(index)
        return verdict != "likely code" or (is_open and not is_set_off and not self._suffix.endswith("ml"))

    def _is_mid_sentence(self, index: int) -> bool:
        following = self._lines[index + 1 : index + 2]
        return bool(following) and following[0].text[:1].islower() and judge_line(following[0].text, "") == "prose"

    def _label(self, line: Line) -> tags.Label | None:
        if self._frame.style == "pod":
            return None
        scopes = [scope for scope in self._scopes[-2:] if scope.outer < line.indent <= scope.margin]
        return self._dialect.label_at(line.text) or (tags.entry_at(line.text, scopes[0].section) if scopes else None)

    def _judge(self, line: Line) -> Verdict:
        return "code" if self._dialect.code.match(line.text) else judge_line(line.text, self._suffix)

    def _without_tail(self, line: Line) -> Line:
        return _without_tail(line.before(self._dialect.end_of_prose(line.text)))

    def _is_code(self, line: Line) -> bool:
        if self._frame.style == "pod":
            return False
        verdict = self._judge(line)
        if verdict == "unsure":
            return self._after_code and not line.text[0].isupper()
        return verdict != "prose"

    def _is_machine_text(self, line: Line) -> bool:
        if line.start in self._frame.verbatim or self._dialect.pragma.match(line.text):
            return True
        is_row = pragmas.is_drawing(line.text) and not self._label(line)
        if self._frame.style != "comment":
            return is_row or is_directive(line.text)
        # In a doc comment, a label such as "Output:" starts prose.
        is_expected = (not self._is_doc or line.text[:2].isupper()) and is_expectation(line.text, self._check_prefixes)
        return is_row or is_expected or pragmas.is_for_a_tool(line.text)

    def _is_indented_code(self, index: int) -> bool:
        line = self._lines[index]
        depth = line.indent - self._scopes[-1].margin
        if depth < 2 or self._label(line):
            return False
        if _LIST_MARKER.match(line.text) and depth <= _CODE_INDENT:
            return False
        return depth >= _CODE_INDENT or self._judge(line) != "prose"

    def _is_underlined(self, index: int) -> bool:
        title, below = self._lines[index].text, self._lines[index + 1 : index + 2]
        return bool(below and _UNDERLINE.match(below[0].text)) and 0 <= len(below[0].text) - len(title) + 1 <= 3

    def _open(self, index: int, section: tags.Section = "text") -> None:
        """Start a scope for the lines that are deeper than this one. The first of them sets its margin."""
        line, later = self._lines[index], range(index + 1, len(self._lines))
        inner = next((self._lines[after] for after in later if self._lines[after].text), line)
        if inner.indent > line.indent:
            self._scopes.append(_Scope(line.indent, inner.indent, section))

    def _add(self, lines: list[Line], role: Role, room: Room, prefix: str | None = None) -> None:
        markup = POD_MARKUP if self._frame.style == "pod" else self._dialect.markup
        room = min(room, self._frame.room, key=_ROOMS.index)
        is_entry = len(self._scopes) > 1 and role != "item"
        is_contract = self._is_doc and (not self._outline.blocks or is_entry or self._follows_label(lines[0]))
        blocks = paragraph_of(self._source, lines, markup, role, room, prefix)
        self._outline.blocks += [replace(block, home="contract" if is_contract else "comment") for block in blocks]

    def _follows_label(self, line: Line) -> bool:
        last = self._outline.landmarks[-1:]
        return bool(last) and last[0].kind == "label" and "\n" not in self._source[last[0].start : line.start]

    def _skip(self, index: int, end: int) -> int:
        self._mark("verbatim", self._lines[index])
        return end

    def _mark(self, kind: str, line: Line) -> None:
        self._outline.landmarks.append(Landmark(kind, line.start))


def _margin(lines: list[Line]) -> int:
    return min((line.indent for line in lines if any(map(str.isalpha, line.text))), default=0)


def _without_tail(line: Line) -> Line:
    """The line without a pragma or closing tags at its end."""
    if (pragma := pragmas.pragma_start(line.text)) is not None:
        line = line.before(pragma)
    start = len(line.text)
    while line.text.endswith((">", "{@code"), 0, start) and (
        tag := _CLOSING_TAG.search(line.text, max(start - 200, 0), start)
    ):
        start = tag.start() - (line.text[tag.start() - 1 : tag.start()] == " ")
    return line.before(start)
