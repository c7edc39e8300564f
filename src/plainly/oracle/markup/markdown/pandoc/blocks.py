"""Block rules for code, divs, metadata, raw TeX and lines that keep their breaks."""

import re

from plainly.oracle.markup.markdown.machine_text import skip
from plainly.oracle.markup.markdown.pandoc.inline import command_end
from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.outline import Landmark
from plainly.oracle.source import Span

_CHUNK = re.compile(r"(`{3,}+)[ \t]*+\{.*\}[ \t]*+$")
_FENCE = re.compile(r"(`{3,}+(?=[^`]*+$)|~{3,}+)")
_CLOSING_FENCE = re.compile(r"(?:> ?)*+(`{3,}+|~{3,}+)[ \t]*+$")
_DIV = re.compile(r":{3,}+[ \t]*+")
_METADATA = re.compile(r"""---[ \t]*+\n(?:[ \t]*+#.*+\n){0,20}+[ \t]*+["']?[\w.-]++["']?[ \t]*+:(?:\s|\Z)""")
_METADATA_END_OR_CODE = r"(?m)^(?:[ \t]*+(?:---|\.\.\.)[ \t]*+$|```)"
_VERSE = re.compile(r"\|(?:[ \t]++|$)")
_TEXT_REFERENCE = re.compile(r"\(ref:[\w/-]++\)[ \t]++")
_REFERENCE = re.compile(r"\[[^\[\]@]++\]:[ \t]*+(?:`|\S++[ \t]++\{)")
_TEX_COMMENT = re.compile(r"%++[ \t]*+\\")


def chunk(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """knitr finds a chunk at any indent, and its options can hold a backtick."""
    return _read_code(state, state.match(_CHUNK, line), line, end, silent)


def fence(state: BlockState, line: int, end: int, silent: bool) -> bool:
    return _read_code(state, state.match(_FENCE, line), line, end, silent)


def _read_code(state: BlockState, opener: re.Match[str] | None, line: int, end: int, silent: bool) -> bool:
    """The code in a list item needs no indent, so only the closing fence ends it."""
    if opener is None or silent:
        return opener is not None

    def closes(later: int) -> bool:
        closer = state.match(_CLOSING_FENCE, later)
        return bool(closer and closer[1].startswith(opener[1])) and state.sCount[later] < state.sCount[line] + 4

    last = next(filter(closes, range(line + 1, end)), end - 1)
    return skip(state, "fence", line, last + 1, False)


def div(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """One fence of a div, with its attributes. The usual rules read the body."""
    colons = state.match(_DIV, line)
    if colons is None or silent:
        return colons is not None
    last = state.line_at(state.tex.group_end(colons.end(), _paragraph_end(state, line, end)) or colons.end())
    return skip(state, "admonition", line, last + 1, False)


def metadata(state: BlockState, line: int, end: int, silent: bool) -> bool:
    opener = _METADATA.match(state.src, state.start_of(line))
    closer = opener and state.ahead.find(_METADATA_END_OR_CODE, state.eMarks[line], state.eMarks[end - 1])
    if not closer or closer.of(state.src) == "```":
        return False
    return skip(state, "front matter", line, state.line_at(closer.end) + 1, False)


def raw_tex(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """Commands that fill their lines, such as `\\newpage` or the definition of a macro."""
    if state.match(_TEX_COMMENT, line):
        return skip(state, "comment", line, line + 1, False)
    position, limit = state.start_of(line), state.eMarks[end - 1]
    while after := command_end(state.src, state.tex, position, limit):
        position = state.skipSpaces(after)
    last = state.line_at(position)
    return position == state.eMarks[last] and skip(state, "command", line, last + 1, False)


def reference(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """The target of a link, with attributes or from inline code."""
    return bool(state.match(_REFERENCE, line)) and skip(state, "reference", line, line + 1, False)


def text_reference(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """bookdown finds the text for `(ref:name)` only if it is one line."""
    label = state.match(_TEXT_REFERENCE, line)
    if label is None or not (line + 1 == end or state.isEmpty(line + 1)):
        return False
    state.add_leaf(Span(label.end(), state.eMarks[line]), range(line, line + 1), "line")
    return skip(state, "reference", line, line + 1, False)


def line_block(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """One line of verse or of an address. An indented line goes on with it."""
    bar = state.match(_VERSE, line)
    if bar is None:
        return False
    tie_to_block_above(state, line)
    after = line + 1
    while after < end and not state.isEmpty(after) and state.sCount[after] > state.sCount[line]:
        after += 1
    state.add_leaf(Span(bar.end(), state.eMarks[after - 1]), range(line, after), "line")
    return skip(state, "line", line, after, False)


def tie_to_block_above(state: BlockState, line: int) -> None:
    """For a part of a larger block, such as a caption. A comment above it, also a directive, cuts the two apart."""
    if state.leaves and state.outline.landmarks[-1:] == [Landmark("markup", state.leaves[-1].span.start)]:
        state.add_landmark("cut", line)


def _paragraph_end(state: BlockState, line: int, end: int) -> int:
    blank = state.ahead.find(r"\n[ \t>]*+\n", state.eMarks[line], state.eMarks[end - 1])
    return blank.start if blank else state.eMarks[end - 1]
