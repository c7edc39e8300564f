"""Turns the lines of one paragraph into blocks. Comments and conditionals can stand between those lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from plainly.oracle.markup.asciidoc.inline import HARD_BREAK, MARKUP
from plainly.oracle.markup.asciidoc.syntax import ATTRIBUTE_ENTRY, BLOCK_MACRO, COMMENT, PREPROCESSOR, at_margin
from plainly.oracle.markup.indented_blocks import Line, paragraph_of
from plainly.oracle.outline import Block, Landmark, Outline, Role, Room
from plainly.oracle.prose import ATOM
from plainly.oracle.source import Span

_TAG = re.compile(r"// *+(?:tag|end)::")  # Another page includes the lines between two of these.
_SENTENCE_END = re.compile(r"[.!?:][\"')*_`\]]*+(?: \+)?$")
_TRAILING_SPACE = re.compile(r"[^\S\n]*+")
_LOOSE_MARK = re.compile(r"[`*]|(?<!\w)_|_(?!\w)|\]\(|\+\+")
_ESCAPE = re.compile(r"\\[^\w\s]|\\_")
_BEFORE_CODE, _AFTER_CODE = re.compile(r"[^\W_]|[;:\"'}]"), re.compile(r"[^\W_]|[\"']")


class Paragraphs:
    def __init__(self, source: str, outline: Outline) -> None:
        self._source = source
        self._outline = outline

    def add_comment(self, line: Line) -> None:
        self._outline.landmarks.append(Landmark("comment", line.start))
        self._outline.comments.append(Span(line.start + 2, line.end))

    def add_marks(self, lines: Sequence[Line]) -> None:
        """For the comments and the conditionals among these lines."""
        for line in lines:
            if self._is_comment(line):
                self.add_comment(line)
            elif self._cuts(line):
                self._outline.landmarks.append(Landmark("directive", line.start))

    def add(self, lines: Sequence[Line], role: Role, room: Room, *, by_line: bool = False) -> None:
        """With `by_line`, each end of a line is a hard break, so no word can move to another line."""
        self.add_marks(lines)
        for piece in self._pieces(lines):
            if by_line:
                for line in (line for line in piece if not self._is_comment(line)):
                    self._add_block([line], role, "line")
            else:
                self._add_block(piece, role, "lines" if room == "blocks" and len(piece) < len(lines) else room)

    def _pieces(self, lines: Sequence[Line]) -> Iterator[list[Line]]:
        """The text between the conditionals. A sentence that runs across one has several forms, so it is left out."""
        runs = [self._trimmed(list(run)) for is_cut, run in groupby(lines, self._cuts) if not is_cut]
        runs = [run for run in runs if run]
        is_open = False
        for run in runs:
            ends = [index + 1 for index, line in enumerate(run) if _SENTENCE_END.search(line.text[-20:])]
            first = next(iter(ends), len(run)) if is_open else 0
            is_open = len(run) not in ends[-1:]
            last = max(ends, default=0) if is_open and run is not runs[-1] else len(run)
            if piece := self._trimmed(run[first:last]):
                yield piece

    def _trimmed(self, lines: list[Line]) -> list[Line]:
        own = [index for index, line in enumerate(lines) if line.text and not self._is_comment(line)]
        return lines[own[0] : own[-1] + 1] if own else []

    def _is_comment(self, line: Line) -> bool:
        return self._opens_with(COMMENT, line)

    def _cuts(self, line: Line) -> bool:
        return any(self._opens_with(pattern, line) for pattern in (PREPROCESSOR, BLOCK_MACRO, ATTRIBUTE_ENTRY, _TAG))

    def _opens_with(self, pattern: re.Pattern[str], line: Line) -> bool:
        """The text of a cell can start in the middle of a line."""
        return bool(at_margin(pattern, line)) and self._source[line.start - 1 : line.start] in ("", "\n")

    def _add_block(self, lines: list[Line], role: Role, room: Room) -> None:
        source = self._source
        whole = [self._up_to_its_end(line) for line in lines[:-1]]
        for block in paragraph_of(source, [*whole, lines[-1]], MARKUP, role, room, lines[0].lead):
            self._outline.blocks.append(block)
            breaks = HARD_BREAK.finditer(source, *block.span)
            self._outline.landmarks += [Landmark("hard break", found.start() + 1) for found in breaks]
            self._outline.landmarks += [Landmark("stray opener", start) for start in self._loose_marks(block)]

    def _up_to_its_end(self, line: Line) -> Line:
        spaces = _TRAILING_SPACE.match(self._source, line.end)
        return line._replace(text=line.text + spaces[0]) if spaces else line

    def _loose_marks(self, block: Block) -> Iterator[int]:
        """The marks that the page can show as they are. A new one is most often Markdown, or markup that broke."""
        source, prose = self._source, block.prose
        yield from (prose.starts[mark.start()] for mark in _LOOSE_MARK.finditer(prose.text))
        yield from (escape.start() for escape in _ESCAPE.finditer(source, *block.span))
        # Next to a letter or a quote, single backticks make no code.
        for atom in re.finditer(ATOM, prose.text):
            start, end = prose.span(*atom.span())
            is_single = source[start] == source[end - 1] == "`" and source[start + 1] != "`"
            if is_single and ((start and _BEFORE_CODE.match(source, start - 1)) or _AFTER_CODE.match(source, end)):
                yield start
