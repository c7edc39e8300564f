"""The parts of a doc comment in Markdown that look like paragraphs in any other comment."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from plainly.oracle.markup.indented_blocks import Line

_QUOTE_OR_DEFINITION = re.compile(r">(?:\s|$)|\[[^\[\]]++\]:(?:\s*$|\s+\S+\s+[\"'(])")
_HEADING = re.compile(r"#{1,6} +(?P<title>[A-Z`])?")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*--)[-:| ]+")


def markdown_structure(lines: Sequence[Line]) -> Iterator[Line]:
    """Block quotes, tables, and the headings that are no plain title after a blank line."""
    for _, group in groupby(lines, key=lambda line: bool(line.text)):
        run = list(group)
        has_table = any(_TABLE_RULE.fullmatch(line.text) for line in run)
        for index, line in enumerate(run):
            heading = _HEADING.match(line.text)
            is_odd_heading = heading and (index > 0 or not heading["title"])
            if is_odd_heading or (has_table and "|" in line.text) or _QUOTE_OR_DEFINITION.match(line.text):
                yield line
