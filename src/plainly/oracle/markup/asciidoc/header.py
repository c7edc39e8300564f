"""The header of a page: its title, author, revision and attribute entries."""

from collections.abc import Sequence

from plainly.oracle.markup.asciidoc import syntax
from plainly.oracle.markup.asciidoc.syntax import at_margin, end_of_delimited, end_of_entry
from plainly.oracle.markup.indented_blocks import Line

_LINES_OF_TEXT = 2  # The author and the revision.


def credit_lines(lines: Sequence[Line], index: int) -> set[int]:
    """The offsets of the lines with the author and the revision. `index` is the line after the title."""
    found: set[int] = set()
    while index < len(lines) and (line := lines[index]).text and len(found) < _LINES_OF_TEXT:
        if at_margin(syntax.ATTRIBUTE_ENTRY, line):
            index = end_of_entry(lines, index)
        elif at_margin(syntax.DELIMITER, line):
            index = end_of_delimited(lines, index) + 1 if line.text[0] == "/" else len(lines)
        elif at_margin(syntax.ATTRIBUTE_LIST, line):
            break
        else:
            if not (at_margin(syntax.COMMENT, line) or at_margin(syntax.PREPROCESSOR, line)):
                found.add(line.start)
            index += 1
    return found
