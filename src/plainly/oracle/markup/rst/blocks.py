"""The block structure of reStructuredText."""

import re
from collections.abc import Sequence
from dataclasses import replace

from plainly.limits import MAX_NESTING, too_deep
from plainly.oracle.markup.indented_blocks import Line, end_of_indented, end_of_paragraph, paragraph_of
from plainly.oracle.markup.rst.directives import DIRECTIVE, OPTION, content_of, field_at
from plainly.oracle.markup.rst.inline import MARKUP
from plainly.oracle.markup.rst.tables import GRID_BORDER, SIMPLE_BORDER, cells_of, columns_of, end_of_table
from plainly.oracle.outline import Landmark, Outline, Role, Room
from plainly.oracle.source import Span

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+$")
_BULLET = re.compile(r"[-*+•‣⁃](?=\s|$)")
_NUMBER = re.compile(r"(\()?(?:\d{1,9}|#|[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})(?(1)\)|[.)])(?=\s|$)")
_OPTION_NAME = r"(?:--?|/)\w[\w-]*+(?:[ =](?:\w[\w-]*+|<[^<>]++>))?"
_OPTIONS = re.compile(rf"{_OPTION_NAME}(?:, {_OPTION_NAME})*+(?=  |\t|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s|$)")
_FOOTNOTE = re.compile(r"\.\.\s+\[[\w#*.-]+\](?=\s|$)")
_SESSION = re.compile(r">>>(?: |$)|\$ \S")
_TEMPLATE_TAG = re.compile(r"\{[%{#].*[%}#]\}$")
_VERSIONS = re.compile(r"\S+(?:\s+\d[\w.]*(?=\s|$))?")

Lines = Sequence[Line]


class Reader:
    """Each method that reads a construct takes the index of its first line and returns the index after its last."""

    def __init__(self, source: str, path: str) -> None:
        self.outline = Outline()
        self._source = source
        self._path = path
        self._depth = 0
        self._past_front_matter = False

    def read(self, lines: Lines, role: Role = "paragraph") -> None:
        if lines and self._depth > MAX_NESTING:
            raise too_deep(self._path, self._source.count("\n", 0, lines[0].start) + 1)
        self._depth += 1
        margin = min((line.indent for line in lines if line.text), default=0)
        index = 0
        while index < len(lines):
            if not lines[index].text:
                index += 1
            elif lines[index].indent > margin:
                index = self._indented(lines, index, margin, role)
            else:
                index = self._marked(lines, index, role) or self._unmarked(lines, index, role)
        self._depth -= 1

    def _marked(self, lines: Lines, index: int, role: Role) -> int | None:
        """A construct that starts with a marker, and whose body is the indented text after that."""
        line = lines[index]
        if _EXPLICIT.match(line.text):
            return self._explicit(lines, index, role)
        if _is_title(lines, index):
            return None
        if marker := _list_marker(lines, index):
            self._mark("item", line)
            return self._body(lines, index, marker.end(), _within(role, "item"), aligned=True)
        if field := field_at(line.text):
            self._mark("field", line)
            if field.is_prose and self._past_front_matter:
                return self._body(lines, index, field.length, role)
            return end_of_indented(lines, index + 1, line.indent)
        if options := _OPTIONS.match(line.text):
            self._mark("option", line)
            return self._body(lines, index, options.end(), role)
        if line.text[:2] in ("| ", "|"):
            self._mark("line", line)
            end = index + 1
            while end < len(lines) and lines[end].text and lines[end].indent > line.indent:
                end += 1
            if verse := [part for part in (line.after(1), *lines[index + 1 : end]) if part.text]:
                self._add(verse, role, "lines")
            return end
        return None

    def _unmarked(self, lines: Lines, index: int, role: Role) -> int:
        line = lines[index]
        if GRID_BORDER.match(line.text) or SIMPLE_BORDER.match(line.text):
            self._mark("table", line)
            end = end_of_table(lines, index)
            for row in lines[index:end]:
                self._mark(f"row {columns_of(row, line)}", row)
            for cell in cells_of(lines[index:end]):
                blocks = paragraph_of(self._source, [cell], MARKUP, "table", "line")
                self.outline.blocks += [replace(block, in_columns=True) for block in blocks]
            return end
        if _SESSION.match(line.text):
            self._mark("code", line)
            return end_of_paragraph(lines, index)
        if _is_title(lines, index + 1) and _ADORNMENT.match(line.text):
            return self._title(lines, index + 1)
        if (_ADORNMENT.match(line.text) and len(line.text) > 3) or _TEMPLATE_TAG.match(line.text):
            self._mark("rule", line)
            return index + 1
        if _is_title(lines, index):
            return self._title(lines, index)
        return self._paragraph(lines, index, role)

    def _title(self, lines: Lines, index: int) -> int:
        self._past_front_matter = True
        title, underline = lines[index], lines[index + 1]
        overhang = title.indent + len(title.text) - underline.indent - len(underline.text)
        self._mark("heading" if overhang <= 0 else "heading with a short underline", underline)
        self._add([title], "heading", "line")
        return index + 2

    def _paragraph(self, lines: Lines, index: int, role: Role) -> int:
        first, end = lines[index], index + 1
        while end < len(lines) and lines[end].text and lines[end].indent == first.indent:
            end += 1
        self._past_front_matter = True
        has_indented_text = end < len(lines) and bool(lines[end].text)
        leads_to_code = lines[end - 1].text.endswith("::")
        if has_indented_text and end == index + 1 and not leads_to_code:
            self._mark("definition", lines[end])
            self._add([first], _within(role, "heading"), "line")
            after = end_of_indented(lines, end, first.indent)
            self.read(lines[end:after], role)
            return after
        self._add(lines[index:end], role, "blocks")
        return self._literal_block(lines, end, first.indent) if leads_to_code else end

    def _literal_block(self, lines: Lines, index: int, indent: int) -> int:
        while index < len(lines) and not lines[index].text:
            index += 1
        if index == len(lines):
            return index
        line = lines[index]
        if line.indent <= indent and not _ADORNMENT.match(line.text[0]):
            return index
        self._mark("code", line)
        return end_of_indented(lines, index, indent) if line.indent > indent else end_of_paragraph(lines, index)

    def _indented(self, lines: Lines, index: int, margin: int, role: Role) -> int:
        """By the specification this is a block quote. People also indent a list, and they mean no quote."""
        end, text = end_of_indented(lines, index, margin), lines[index].text
        is_structure = _list_marker(lines, index) or _EXPLICIT.match(text) or field_at(text) or _OPTIONS.match(text)
        self._mark("indent", lines[index])
        self.read(lines[index:end], role if is_structure else _within(role, "quote"))
        return end

    def _explicit(self, lines: Lines, index: int, role: Role) -> int:
        line = lines[index]
        self._mark("directive", line)
        if footnote := _FOOTNOTE.match(line.text):
            return self._body(lines, index, footnote.end(), role)
        if line.text == ".." and not _text_at(lines, index + 1):
            return index + 1  # An empty comment only ends the construct before it.
        end = end_of_indented(lines, index + 1, line.indent)
        if directive := DIRECTIVE.match(line.text):
            self._directive(directive["name"], line.after(directive.end()), lines[index:end], role)
        else:
            self.outline.comments.append(Span(line.start + 2, lines[end - 1].end))
        return end

    def _directive(self, name: str, argument: Line, lines: Lines, role: Role) -> None:
        content = content_of(name)
        if content == "data":
            return
        self._past_front_matter = True
        head_end = end_of_paragraph(lines, 0)
        options = next((index for index in range(1, head_end) if OPTION.match(lines[index].text)), head_end)
        if content == "versioned text" and (versions := _VERSIONS.match(argument.text)):
            argument = argument.after(versions.end())
        takes_text = content in ("text", "versioned text", "quote") or (content == "body" and not argument.text)
        if content in ("table", "quote"):
            role = "table" if content == "table" else "quote"
        body = [*lines[1:options], *lines[head_end:]] if takes_text else lines[head_end:]
        self._hanging(lines[0], argument if takes_text else argument.before(0), body, role)

    def _body(self, lines: Lines, index: int, marker_length: int, role: Role, *, aligned: bool = False) -> int:
        line = lines[index]
        first, end = line.after(marker_length), end_of_indented(lines, index + 1, line.indent)
        self._hanging(line, first, lines[index + 1 : end], role, aligned=aligned)
        return end

    def _hanging(self, opener: Line, first: Line, rest: Lines, role: Role, *, aligned: bool = False) -> None:
        """Read a body whose first line stands after a marker. In a list item, that line sets the margin."""
        if not first.text:
            self.read(rest, role)
            return
        hang = opener._replace(indent=opener.indent + 3, lead=opener.lead + "   ")
        margins = [line for line in rest if line.text]
        margin = min([first, *margins] if aligned else margins or [hang], key=lambda line: line.indent)
        if not aligned and first.text.endswith("::") and not _text_at(rest, 0):
            margin = min(margin, hang, key=lambda line: line.indent) if margin.indent > hang.indent + 1 else margin
        self.read([first._replace(indent=margin.indent, lead=margin.lead), *rest], role)

    def _add(self, lines: Lines, role: Role, room: Room) -> None:
        for block in paragraph_of(self._source, lines, MARKUP, role, room):
            # A list in a cell or before a literal block would need an indentation of its own.
            is_bound = room == "blocks" and (role == "table" or lines[-1].text.endswith("::"))
            self.outline.blocks.append(replace(block, room="lines") if is_bound else block)

    def _mark(self, kind: str, line: Line) -> None:
        self.outline.landmarks.append(Landmark(kind, line.start))


def _within(outer: Role, inner: Role) -> Role:
    return outer if outer in ("quote", "table") else inner


def _text_at(lines: Lines, index: int) -> str:
    return lines[index].text if index < len(lines) else ""


def _is_title(lines: Lines, index: int) -> bool:
    title, underline = _text_at(lines, index), _text_at(lines, index + 1)
    is_long_enough = len(underline) >= min(len(title), 4)
    return (
        bool(title and is_long_enough and _ADORNMENT.match(underline))
        and lines[index + 1].indent <= lines[index].indent
    )


def _list_marker(lines: Lines, index: int) -> re.Match[str] | None:
    """A paragraph can start with an initial, such as "A. Turing". Then its second line has no indentation."""
    line, following = lines[index], _text_at(lines, index + 1)
    is_item = not following or lines[index + 1].indent != line.indent or _NUMBER.match(following)
    return _BULLET.match(line.text) or (_NUMBER.match(line.text) if is_item else None)
