"""What the readers of all blocks of one page share."""

import re
from collections.abc import Sequence
from functools import cached_property

from plainly.limits import MAX_NESTING, too_deep
from plainly.oracle.markup.asciidoc.header import credit_lines
from plainly.oracle.markup.asciidoc.paragraphs import Paragraphs
from plainly.oracle.markup.indented_blocks import Line
from plainly.oracle.outline import Landmark, Outline, Role

_REFERENCE = re.compile(r"(?:<<|xref:)([^<>,\[\]\n]{1,200}+)")
_NAME_AND_PURPOSE = re.compile(r"[^\s,]++(?:,\s++[^\s,]++)*+ ++- ")


class Page:
    def __init__(self, source: str, path: str) -> None:
        self.outline = Outline()
        self.paragraphs = Paragraphs(source, self.outline)
        self.credits: set[int] = set()  # The offsets of the lines with the author and the revision.
        self.is_at_top = True
        self.has_hard_breaks = False
        self._source = source
        self._path = path
        self._depth = 0
        self._last_title = ""

    def mark(self, kind: str, line: Line) -> None:
        self.mark_at(kind, line.start)

    def mark_at(self, kind: str, offset: int) -> None:
        self.outline.landmarks.append(Landmark(kind, offset))

    def enter(self, depth: int, line: Line) -> None:
        """For the first line of each block. A landmark shows each change of the depth, because no indent does."""
        if depth > MAX_NESTING:
            raise too_deep(self._path, self._source.count("\n", 0, line.start) + 1)
        if depth != self._depth:
            self.mark(f"depth {depth}", line)
        self._depth, self.is_at_top = depth, False

    def read_header(self, lines: Sequence[Line], after_title: int) -> None:
        self.mark("header", lines[after_title - 1])
        self.credits, self.is_at_top = credit_lines(lines, after_title), False

    def add_title(self, title: Line, level: int, depth: int, role: Role) -> None:
        self.enter(depth, title)
        # A reference by title needs each letter, also its case.
        self.mark(f"heading {level} {title.text if title.text in self._references else ''}", title)
        self.paragraphs.add([title], role, "line")
        self._last_title = title.text

    def names_a_manual_page(self, line: Line) -> bool:
        """Such a line is a part of the header, and it must keep its form."""
        return self._last_title.lower() == "name" and bool(_NAME_AND_PURPOSE.match(line.text))

    @cached_property
    def _references(self) -> set[str]:
        return set(_REFERENCE.findall(self._source))
