"""Reads each string of a file as Markdown, and the rest of the file in its own format."""

import re
from collections.abc import Iterator
from dataclasses import replace

from plainly.oracle.finding import Edit
from plainly.oracle.format import Format
from plainly.oracle.formats import outline_of
from plainly.oracle.outline import Block, Landmark, Outline
from plainly.oracle.source import LINE_END, Span
from plainly.oracle.strings.decoding import Decoding
from plainly.oracle.strings.spelling import ESCAPES_LINE_ENDS, FOLDS_LINES
from plainly.oracle.strings.string_map import String, StringMap

_LINE_ENDS = re.compile(rf"(?:(?:{LINE_END.pattern})[ \t]*+)++")
# A program that dumps a wrapped text writes each of its line ends as a blank line.
_WRAP_IN_THE_VALUE = re.compile(rf"[^\s.!?:](?:(?>{LINE_END.pattern})[ \t]*+){{2}}[a-z]")
_LIST_MARKER = re.compile(r"(?:[-*+]|\d{1,3}[.)]) ")


def decoded_outline(source: str, strings: StringMap, path: str, file_format: Format) -> Outline:
    """In the offsets of the decoded text."""
    # With one letter for each string, the landmarks of the code around them do not depend on their words.
    rest = Decoding(source, (Edit(string.span, "x") for string in strings.strings))
    outline = outline_of(rest.text, path, file_format.kind).mapped(lambda at: strings.from_source(rest.to_source(at)))
    for string, place in zip(strings.strings, strings.places, strict=True):
        outline.landmarks.append(Landmark("string", place.start))
        if string.is_prose:
            outline.extend(_outline_of_string(strings.text, place, string, path, file_format))
    outline.blocks.sort(key=lambda block: block.span)
    outline.landmarks.sort(key=lambda landmark: landmark.start)
    return outline


def _outline_of_string(text: str, place: Span, string: String, path: str, file_format: Format) -> Outline:
    content = place.of(text)
    value = Decoding(content, _line_ends(content, string))
    kind = "notebook-cell" if string.cell else "markdown"
    outline = outline_of(value.text, path, kind).mapped(lambda offset: place.start + value.to_source(offset))
    is_one_line = not LINE_END.search(content)
    outline.blocks = [_fitted(block, string, is_one_line) for block in outline.blocks]
    if file_format.is_code:
        outline.blocks = [one if one.role == "heading" else replace(one, home="contract") for one in outline.blocks]
    return outline


def _line_ends(content: str, string: String) -> Iterator[Edit]:
    """What YAML makes of the line ends and the indentation in a string."""
    if string.style == "literal":
        for match in re.finditer(rf"(?:{LINE_END.pattern}) {{0,{string.indent}}}", content):
            yield Edit(Span(*match.span()), "\n")
    elif string.style in FOLDS_LINES:
        yield from _folds(content, string)


def _folds(content: str, string: String) -> Iterator[Edit]:
    """YAML folds more. But an author means a new block by a list, and most often by a blank line."""
    was_indented, in_list = content.startswith((" ", "\t")), bool(_LIST_MARKER.match(content))
    is_wrapped = _WRAP_IN_THE_VALUE.search(content)
    for match in _LINE_ENDS.finditer(content):
        *above, margin = LINE_END.split(match[0])
        own_margin = len(margin[string.indent :]) if string.style == "folded" else 0
        last = content[max(match.start() - 1, 0) : match.start()]
        ends_a_paragraph = last in ":.!?" or not (is_wrapped or last in ",|")
        is_item = bool(_LIST_MARKER.match(content, match.end())) and (in_list or last in ":.!?")
        stays = was_indented or own_margin or is_item or (len(above) > 1 and ends_a_paragraph)
        yield Edit(Span(match.start(), match.end() - own_margin), "\n" * (len(above) - (not stays)) or " ")
        was_indented, in_list = bool(own_margin), is_item or (in_list and len(above) == 1)


def _fitted(block: Block, string: String, is_one_line: bool) -> Block:
    """With the room that its string gives it."""
    if string.cell:
        return block
    if string.style == "literal":
        return replace(block, prefix=" " * string.indent + block.prefix)
    if is_one_line and string.style != "folded":
        return replace(block, room="line")
    if string.style in ESCAPES_LINE_ENDS:
        return block
    # Here a blank line does not end a paragraph, and a line end does not start an item.
    return replace(block, room="line" if block.room == "line" else "lines", prefix=" " * string.indent)
