"""The state of markdown-it's block parser, extended to record where each block is."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from plainly.limits import MAX_NESTING, too_deep
from plainly.oracle.markup.embedded import Embedded
from plainly.oracle.markup.inline_markup import Lookahead
from plainly.oracle.markup.markdown.tex import TeX
from plainly.oracle.outline import Landmark, Outline, Role, Room
from plainly.oracle.source import Span

# The tokens of markdown-it's own rules. Ours have the name of their landmark.
_LANDMARKS = {
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "blockquote_open": "quote",
}
_NOT_INDENT = re.compile(r"[^>\t]")
_LONG_MARKUP = re.compile(r"<(?:pre|script|style|textarea|code|!--)(?![a-z])", re.IGNORECASE)
_CODE_OR_ENVIRONMENT = re.compile(r"`[^`]*+`|\\begin\{")


@dataclass(slots=True)
class Leaf:
    """Running text for the inline scanner."""

    span: Span
    role: Role
    room: Room
    prefix: str
    in_columns: bool = False

    def keep_to_one_paragraph(self) -> None:
        if self.room == "blocks":
            self.room = "lines"


class BlockState(StateBlock):
    def __init__(self, text: str, path: str, parser: MarkdownIt, *, jsx: bool) -> None:
        super().__init__(text, parser, {"references": {}}, [])
        self.path = path
        self.jsx = jsx
        self.outline = Outline()
        self.leaves: list[Leaf] = []
        self.quote_markers: list[Span] = []  # Those that lie inside a leaf.
        self.containers: list[Landmark] = []
        self.html_until = 0  # The first line after the current block of HTML.
        self.embedded = Embedded(text, jsx=jsx)
        self.ahead = Lookahead(text)
        self.tex = TeX(text)
        self._depth = 0

    @property
    def is_in_list(self) -> bool:
        return any(container.kind in ("item", "definition") for container in self.containers)

    def is_code_block(self, line: int) -> bool:
        return self.sCount[line] - self.blkIndent >= 4 and not self.jsx and line >= self.html_until

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if nesting > 0:
            kind = _LANDMARKS.get(ttype, ttype)
            # The rule for a block quote has already moved the start of the line past its marker.
            start = self.src.rindex(">", 0, self.bMarks[self.line]) if kind == "quote" else self.start_of(self.line)
            self.containers.append(Landmark(kind, start))
            self.outline.landmarks.append(self.containers[-1])
            self._depth += kind != "list"
            if self._depth > MAX_NESTING:
                raise too_deep(self.path, self.line + 1)
        elif nesting < 0:
            self._depth -= self.containers.pop().kind != "list"
        return super().push(ttype, tag, nesting)

    def start_of(self, line: int) -> int:
        """Where the content of a line starts, after the markers of its containers."""
        return self.bMarks[line] + self.tShift[line]

    def line_at(self, offset: int) -> int:
        return bisect_left(self.eMarks, offset)

    def match(self, pattern: re.Pattern[str], line: int) -> re.Match[str] | None:
        return pattern.match(self.src, self.bMarks[line] + self.tShift[line], self.eMarks[line])

    def line_after(self, line: int) -> int:
        """The next line that can start a block. Markup that opens in the middle of a line can hold the lines below."""
        position, limit = self.start_of(line), self.eMarks[self.lineMax - 1]
        while line < self.html_until and (opener := _LONG_MARKUP.search(self.src, position, self.eMarks[line])):
            piece = self.embedded.at(opener.start(), limit)
            position = piece.end if piece else opener.end()
            line = self.line_at(position)
        searched = position
        while opener := _CODE_OR_ENVIRONMENT.search(self.src, searched, self.eMarks[line]):
            searched = opener.end()
            if end := self.tex.environment_end(opener.start(), limit):
                fence = self.ahead.find("```", searched, end)
                searched, line = (searched, line) if fence else (end, self.line_at(end))
        if self.src.count("$$", position, self.eMarks[line]) % 2:
            start = self.src.rindex("$$", position, self.eMarks[line]) + 2
            closer = self.ahead.find(r"\$\$|`|\n[ \t>]*\n", start, limit)
            if closer and closer.of(self.src) == "$$":
                line = self.line_at(closer.start)
        return line + 1

    def add_landmark(self, kind: str, line: int) -> None:
        self.outline.landmarks.append(Landmark(kind, self.start_of(line)))

    def add_leaf(self, span: Span, lines: range, room: Room = "blocks", role: Role | None = None) -> None:
        kinds = {container.kind for container in self.containers}
        if "quote" in kinds or "alert" in kinds:
            self.quote_markers += [Span(self.eMarks[line - 1] + 1, self.start_of(line)) for line in lines[1:]]
        if room == "blocks" and lines.start < self.html_until:
            room = "lines"
        role = "quote" if "quote" in kinds else role or ("item" if "item" in kinds else "paragraph")
        self.leaves.append(Leaf(span, role, room, "" if room == "line" else self._prefix(lines.start)))

    def _prefix(self, line: int) -> str:
        line_start = self.eMarks[line - 1] + 1 if line else 0
        if self.containers and self.containers[-1].kind == "footnote" and self.containers[-1].start >= line_start:
            return _NOT_INDENT.sub(" ", self.src[line_start : self.containers[-1].start]) + "    "
        return _NOT_INDENT.sub(" ", self.src[line_start : self.start_of(line)])
