"""What one line of AsciiDoc can be."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from plainly.oracle.markup.indented_blocks import Line

DELIMITER = re.compile(r"(?:--|([-.=*_+/])\1{3,}+|[|,:!]={3,}+)$|```(?!`)")
ATTRIBUTE_LIST = re.compile(r"\[(?:[\w.#%{,\"'].*|\[(?:[\w:{][\w:.{}-]*+(?:,.+)?)?\])?\]$")
ATTRIBUTE_ENTRY = re.compile(r":!?\w[^:]*+:(?:[ \t]|$)")
BLOCK_TITLE = re.compile(r"\.(?=\.?[^ \t.])")
BLOCK_MACRO = re.compile(r"\w[\w-]*+::(?!\s)[^\[]*+(?<!\s)\[.*\]$")
PREPROCESSOR = re.compile(r"(?:include|ifn?def|ifeval|endif)::[^\[]*+\[.*\]$")
COMMENT = re.compile(r"//(?!/)")
CONTINUATION = re.compile(r"\+$")
BREAK = re.compile(r"(?:'{3,}+|<{3,}+|([-*_])( *+)\1\2\1)$")
ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):(?=[ \t])")
SECTION_MARKS = re.compile(r"(?:={1,6}|#{1,6})(?=[ \t])")
UNDERLINES = "=-~^+"

_MARKER = re.compile(
    r"(?:(?P<bullet>-|\*++|•|\.++)|(?P<arabic>\d++\.)|(?P<lower>[a-z]\.)|(?P<upper>[A-Z]\.)|(?P<roman>[ivx]++\))"
    r"|(?P<capital_roman>[IVX]++\))|(?P<callout><(?:\d++|\.)>))(?=[ \t])"
)
_CHECK_BOX = re.compile(r"[ \t]++\[[ x*]\](?= )")
_END_OF_TERM = re.compile(r"(?::{2,4}|;;)(?![^ \t])")


class Item(NamedTuple):
    """The line that opens an item of a list."""

    list_name: str  # The same for the items of one list. Another name opens a list inside it.
    term: Line | None
    text: Line


def at_margin(pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
    """Most markup is plain text if a space stands before it."""
    return None if line.indent else pattern.match(line.text)


def item_at(line: Line) -> Item | None:
    marker = _MARKER.match(line.text)
    if marker and not (marker["callout"] and line.indent):
        box = _CHECK_BOX.match(line.text, marker.end()) if marker[0][0] in "-*" else None
        return Item(marker["bullet"] or marker.lastgroup or "", None, line.after((box or marker).end()))
    if not at_margin(COMMENT, line) and (end := _END_OF_TERM.search(line.text, 1)):
        return Item(end[0], line.before(end.start()), line.after(end.end()))
    return None


def ends_paragraph(line: Line) -> bool:
    return not line.text or any(at_margin(pattern, line) for pattern in (DELIMITER, ATTRIBUTE_LIST, CONTINUATION))


def underlined_level(title: Line, below: Line) -> int:
    """The level of a title in the old form, with a line of marks below it. 0 if it is none."""
    marks = below.text
    is_underline = marks and not below.indent and marks[0] in UNDERLINES and not marks.strip(marks[0])
    fits = is_underline and abs(title.indent + len(title.text) - len(marks)) < 2 and any(map(str.isalnum, title.text))
    return UNDERLINES.index(marks[0]) + 1 if fits else 0


def end_of_entry(lines: Sequence[Line], index: int) -> int:
    """The value of an attribute can go on in the next line."""
    while lines[index].text.endswith((" \\", " +")) and index + 1 < len(lines) and lines[index + 1].text:
        index += 1
    return index + 1


def end_of_delimited(lines: Sequence[Line], index: int) -> int:
    """The index of the line that closes a block. With no such line, the block runs to the end."""
    closer = "```" if lines[index].text.startswith("`") else lines[index].text
    closers = (at for at in range(index + 1, len(lines)) if lines[at].text == closer and not lines[at].indent)
    return next(closers, len(lines))
