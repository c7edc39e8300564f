"""The block structure of AsciiDoc."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from plainly.oracle.markup.asciidoc import syntax
from plainly.oracle.markup.asciidoc.attributes import Attributes
from plainly.oracle.markup.asciidoc.lists import OpenLists
from plainly.oracle.markup.asciidoc.page import Page
from plainly.oracle.markup.asciidoc.syntax import Item, at_margin, end_of_delimited, ends_paragraph, item_at
from plainly.oracle.markup.asciidoc.tables import cells_of, holds_data
from plainly.oracle.markup.front_matter import read_front_matter
from plainly.oracle.markup.indented_blocks import Line, line_of, raw_lines
from plainly.oracle.outline import Outline, Role, Room
from plainly.oracle.source import Span

_HARD_BREAKS = re.compile(r":(!?)hardbreaks(?:-option)?(!?):")
_ENDS_A_TITLE = re.compile(r" (?:\[\[[^\[\]]++\]\]|=++|#++)$")


def read_asciidoc(text: str, path: str) -> Outline:
    page = Page(text, path)
    start = read_front_matter(text, page.outline)
    _Reader(page, [line_of(*raw) for raw in raw_lines(text, Span(start, len(text)))], "paragraph", 0).read()
    return page.outline


class _Reader:
    """For the lines of a page, a delimited block or a cell.

    Each method that reads a construct takes the index of its first line and returns the index after its last.
    """

    def __init__(self, page: Page, lines: Sequence[Line], role: Role, depth: int) -> None:
        self._page = page
        self._lines = lines
        self._role = role
        self._depth = depth
        self._lists = OpenLists()
        self._attributes = Attributes()  # For the next block.

    def read(self) -> None:
        index = 0
        while index < len(self._lines):
            if not (end := self._between_blocks(index)):
                end = self._block(index)
                self._attributes = Attributes()
            index = end

    def _between_blocks(self, index: int) -> int | None:
        line, page = self._lines[index], self._page
        if not line.text:
            self._lists.pass_blank_line()
        elif line.start in page.credits:
            page.mark("header", line)
        elif line.indent:
            return None
        elif syntax.PREPROCESSOR.match(line.text):
            page.mark("directive", line)
            if line.text.startswith("include"):
                self._attributes = Attributes()
                self._lists.pass_include()
        elif syntax.COMMENT.match(line.text):
            page.paragraphs.add_comment(line)
            self._lists.pass_comment()
        elif line.text[0] == "/" and syntax.DELIMITER.match(line.text):
            self._lists.open_block(line, is_delimited=True)
            return self._comment_block(index)
        elif line.text == "+":
            page.mark("continuation", line)
            self._lists.pass_continuation()
        elif end := self._metadata(index):
            self._lists.pass_metadata()
            return end
        else:
            return None
        return index + 1

    def _metadata(self, index: int) -> int | None:
        line, page = self._lines[index], self._page
        if syntax.ATTRIBUTE_LIST.match(line.text):
            page.mark("attributes", line)
            self._attributes.add(line.text)
        elif syntax.ATTRIBUTE_ENTRY.match(line.text):
            page.mark("entry", line)
            if switch := _HARD_BREAKS.match(line.text):
                page.has_hard_breaks = not any(switch.groups())
            return syntax.end_of_entry(self._lines, index)
        elif syntax.BLOCK_TITLE.match(line.text):
            page.mark("title", line)
            self._attributes.is_empty = False
            page.paragraphs.add([line.after(1)], self._within("heading"), "line")
        else:
            return None
        return index + 1

    def _block(self, index: int) -> int:
        line, attributes = self._lines[index], self._attributes
        if at_margin(syntax.DELIMITER, line):
            return self._delimited(index)
        if end := self._section_title(index):
            return end
        if attributes.is_verbatim:
            self._open(line)
            return self._end(index, lambda below: not below.text or below.text == "+" or self._is_sibling(below))
        if (line.indent < 4 and syntax.BREAK.match(line.text)) or at_margin(syntax.BLOCK_MACRO, line):
            self._open(line)
            return index + 1
        if item := item_at(line):
            return self._item(index, item)
        if self._lists.awaits_text and attributes.is_empty:
            self._lists.open_block(line)
            return self._text_of_item(index, line)
        is_held = self._lists.would_hold(line)
        end = self._end(index, lambda below: ends_paragraph(below) or (is_held and self._is_sibling(below, line)))
        if not attributes.allows_prose or (line.indent and attributes.style in ("", "open")):
            self._open(line)
        else:
            self._paragraph(index, end)
        return end

    def _delimited(self, index: int) -> int:
        line, attributes, end = self._lines[index], self._attributes, end_of_delimited(self._lines, index)
        body, mark = self._lines[index + 1 : end], line.text[0]
        self._open(line, is_delimited=True)
        if line.text == "--" and attributes.style == "comment":
            return self._comment_block(index)
        if mark in "|,:!":
            if not holds_data(line.text, attributes):
                self._table(body, line.text)
        elif attributes.allows_prose if line.text == "--" else mark in "=*_" and not attributes.is_verbatim:
            self._read_inside(body, "quote" if mark == "_" or attributes.style == "quote" else self._role)
        if end < len(self._lines):
            self._page.mark("fence", self._lines[end])
        return end + 1

    def _comment_block(self, index: int) -> int:
        opener, end = self._lines[index], end_of_delimited(self._lines, index)
        self._page.mark("comment block", opener)
        self._page.outline.comments.append(Span(opener.end, self._lines[end - 1].end))
        return end + 1

    def _table(self, lines: Sequence[Line], delimiter: str) -> None:
        for cell in cells_of(lines, delimiter, self._attributes):
            self._page.mark_at(f"cell {cell.column} {cell.style}", cell.separator)
            if cell.style == "a":
                self._read_inside(cell.lines, "table")
            elif cell.style in ("l", "m"):
                self._page.paragraphs.add_marks(cell.lines)
            else:
                runs = [list(run) for has_text, run in groupby(cell.lines, lambda line: bool(line.text)) if has_text]
                for run in runs:
                    self._page.paragraphs.add(run, "table", "line" if len(run) == 1 else "lines")

    def _section_title(self, index: int) -> int | None:
        line, lines, page = self._lines[index], self._lines, self._page
        if marks := at_margin(syntax.SECTION_MARKS, line):
            level, title, end = len(marks[0]), line.after(marks.end()), index + 1
        elif self._can_have_underline(line) and index + 1 < len(lines):
            level, title, end = syntax.underlined_level(line, lines[index + 1]), line, index + 2
        else:
            return None
        if not level or (self._attributes.is_verbatim and self._depth):
            return None
        self._lists = OpenLists()
        if level == 1 and page.is_at_top:
            page.read_header(lines, end)
        else:
            closer = _ENDS_A_TITLE.search(title.text)
            page.add_title(
                title.before(closer.start()) if closer else title, level, self._depth, self._within("heading")
            )
        return end

    def _can_have_underline(self, line: Line) -> bool:
        """In a list, a short line above a plus sign or a delimiter is no title."""
        is_free = not self._depth or self._attributes.style in ("discrete", "float")
        return is_free and not self._lists.would_hold(line) and not self._is_sibling(line)

    def _item(self, index: int, item: Item) -> int:
        line, page = self._lines[index], self._page
        is_first = self._lists.open_item(item)
        page.enter(self._depth + len(self._lists) - 1, line)
        if is_first:
            page.mark("list", line)
        if item.term is None:
            page.mark("item", line)
            return self._text_of_item(index, item.text)
        page.mark("term", line)
        page.paragraphs.add([item.term], self._within("heading"), "line")
        if not item.text.text:
            return index + 1
        return self._text_of_item(index, item.text._replace(lead=line.lead), follows_term=True)

    def _text_of_item(self, index: int, first: Line, *, follows_term: bool = False) -> int:
        """A second paragraph or a list would take the blocks that a plus sign joins to the item."""
        end = self._end(index, lambda below: ends_paragraph(below) or item_at(below) is not None)
        rest = self._lines[index + 1 : end]
        if follows_term and rest and rest[0].indent:  # There, Asciidoctor shows a comment as text.
            rest = [line._replace(indent=1) if at_margin(syntax.COMMENT, line) else line for line in rest]
        is_reference = first.text.startswith("[[[")  # To a book or a paper, with its exact title.
        self._add_text(first, rest, self._within("quote" if is_reference else "item"), "lines")
        return end

    def _paragraph(self, index: int, end: int) -> None:
        first, *rest = self._lines[index:end]
        attributes = self._attributes
        self._lists.open_block(first)
        self._page.enter(self._depth + len(self._lists), first)
        if not attributes.is_empty:  # If a fix deleted it, the next block would get its title and its id.
            self._page.mark("paragraph", first)
        if first.text.startswith("> "):
            quoted = [_unquoted(line) if line.text[:2] in (">", "> ") else line for line in (first, *rest)]
            self._read_inside(quoted, "quote")
        elif not self._page.names_a_manual_page(first):
            has_credit = first.text[0] == '"' and bool(rest) and rest[-1].text.startswith("-- ")
            role = self._within("quote") if has_credit or attributes.style == "quote" else self._role
            is_bound = attributes.has_looks or self._lists or self._list_would_run_on(end)
            room: Room = "lines" if is_bound or role != "paragraph" else "blocks"
            self._add_text(first, rest[:-1] if has_credit else rest, role, room)

    def _list_would_run_on(self, end: int) -> bool:
        """A list that ends here would take the next line, or the items at the start of an included file."""
        below = self._end(end - 1, lambda line: bool(line.text))
        return below < len(self._lines) and (below == end or self._lines[below].text.startswith("include::"))

    def _add_text(self, first: Line, rest: Sequence[Line], role: Role, room: Room) -> None:
        if label := syntax.ADMONITION.match(first.text):
            self._page.mark("admonition", first)
            first, room = first.after(label.end())._replace(lead=first.lead), "lines"
        by_line = self._page.has_hard_breaks or self._attributes.has_hard_breaks
        self._page.paragraphs.add([first, *rest], role, room, by_line=by_line)

    def _read_inside(self, lines: Sequence[Line], role: Role) -> None:
        depth = self._depth + len(self._lists) + 1
        _Reader(self._page, lines, self._within(role), depth).read()

    def _open(self, line: Line, *, is_delimited: bool = False) -> None:
        """For a block that is no paragraph, no title and no list."""
        self._lists.open_block(line, is_delimited=is_delimited)
        depth = self._depth + len(self._lists)
        self._page.enter(depth, line)
        self._page.mark(f"code {depth}", line)

    def _end(self, index: int, ends: Callable[[Line], bool]) -> int:
        return next((at for at in range(index + 1, len(self._lines)) if ends(self._lines[at])), len(self._lines))

    def _is_sibling(self, line: Line, opener: Line | None = None) -> bool:
        """Only a term ends the literal paragraph that an indented `opener` starts."""
        item = item_at(line) if self._lists else None
        return item is not None and self._lists.has_sibling(item) and bool(item.term or not (opener and opener.indent))

    def _within(self, role: Role) -> Role:
        return self._role if self._role in ("quote", "table") else role


def _unquoted(line: Line) -> Line:
    return line_of(line.text[2:], line.start + min(len(line.text), 2), f"{line.lead}> ")
