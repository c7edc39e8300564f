"""Block rules for the extensions that hold more Markdown."""

import re

from markdown_it import rules_block

from plainly.oracle.markup.markdown.leaves import read_paragraph
from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.source import Span

_ADMONITION = re.compile(r"""(?:!!!|\?\?\?\+?)[ \t]*+[\w"]|===[!+]{0,2}[ \t]+["']""")
_FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+\]:[ \t]*")
_DEFINITION = re.compile(r":[ \t]+(?=\S)")
_ALERT = re.compile(r"\[![\w-]+\][+-]?[ \t]*")
_CALLOUT = re.compile(
    r"(?:[^\x00-\x7f]{1,3} ?)?(?:\*\*|__)(?:[^\x00-\x7f]{1,3} ?)?"
    r"(?:note|tip|hint|important|warning|caution|danger|deprecated|known (?:issue|limit)\w*|heads[- ]up)\b",
    re.IGNORECASE,
)
_DIRECTIVE = re.compile(r"(?:`{3,}+|~{3,}+|:{3,}+)[ \t]*\{(?P<name>[\w:-]+)\}[ \t]*")
_COLON_FENCE = re.compile(r"(?P<fence>:{3,}+|/{3,}+(?=[ \t]*$|[ \t]+[\w-]+[ \t]*(?:\||$)))[ \t]*(?P<name>[\w.-]*)")
_OPTION = re.compile(r":[\w-]+:(?:[ \t]|$)")
_SETTING = re.compile(r"[\w-]+:(?:[ \t]|$)")
_DASHES = re.compile(r"---+[ \t]*$")
_BARE_FENCE = re.compile(r"([`~:/])\1\1++[ \t]*$")

# The text on the opening line of these directives starts the body. For the others, it is a title or a file name.
_NOTES = "attention caution danger error hint important note seealso tip todo warning"
_TITLED = (
    "admonition aside card compound container deprecated div dropdown exercise figure glossary grid grid-item "
    "grid-item-card hlist margin only rst-class sidebar solution tab tab-item tab-set tabs toggle topic versionadded "
    "versionchanged versionremoved"
)
_CODE = (
    "bibliography code code-block code-cell csv-table doctest eval-rst graphviz include list-table literalinclude "
    "math mermaid raw sourcecode testcode testoutput toctree"
)
_NOTE_NAMES, _TITLED_NAMES, _CODE_NAMES = (frozenset(names.split()) for names in (_NOTES, _TITLED, _CODE))
_DESCRIPTION_DOMAINS = ("py:", "c:", "cpp:", "js:", "prf:")

_colon_code = rules_block.make_fence_rule(markers=(":", "/"))


def admonition(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """The admonitions and tabs of MkDocs."""
    if not state.match(_ADMONITION, line):
        return False
    if not silent:
        state.push("admonition", "", 1)
        outer, state.blkIndent = state.blkIndent, state.sCount[line] + 4
        state.line = line + 1
        state.md.block.tokenize(state, line + 1, end)
        state.blkIndent = outer
        state.push("admonition", "", -1)
    return True


def footnote(state: BlockState, line: int, end: int, silent: bool) -> bool:
    marker = state.match(_FOOTNOTE, line)
    if marker and not silent:
        read_hanging(state, "footnote", marker, 4, end)
    return marker is not None


def definition(state: BlockState, line: int, end: int, silent: bool, pattern: re.Pattern[str] = _DEFINITION) -> bool:
    marker = state.match(pattern, line)
    if marker and not silent:
        term = state.leaves[-1] if state.leaves else None
        column = marker.start() - state.eMarks[line - 1] - 1
        if term and len(term.prefix) <= column and state.line_at(term.span.start) >= line - 2:
            term.room = "line"
        read_hanging(state, "definition", marker, min(len(marker[0].expandtabs(4)), 4), end)
    return marker is not None


def alert(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """The marker that makes a block quote a GitHub alert, whose body is the author's own prose."""
    marker = state.match(_ALERT, line)
    if marker is None or not state.containers or state.containers[-1].kind != "quote":
        return False
    state.containers[-1] = state.containers[-1]._replace(kind="alert")
    state.add_landmark("admonition", line)
    state.line = line + 1
    if marker.end() < state.eMarks[line]:
        read_paragraph(state, marker.end(), line, line)
    return True


def callout(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """The older form of an alert: a block quote that starts with a label in bold. That label stays in its paragraph."""
    quote = state.containers[-1] if state.containers else None
    if quote and quote.kind == "quote" and state.line_at(quote.start) == line and state.match(_CALLOUT, line):
        state.containers[-1] = quote._replace(kind="alert")
    return False


def fence(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """A code fence, or a MyST directive in the form of one."""
    if not rules_block.fence(state, line, end, silent):
        return False
    if silent:
        return True
    state.add_landmark("fence", line)
    directive = state.match(_DIRECTIVE, line)
    name = directive["name"] if directive else ""
    holds_prose = name in _NOTE_NAMES or name in _TITLED_NAMES or name.startswith(_DESCRIPTION_DOMAINS)
    closer = state.line - 1
    if directive and holds_prose and state.match(_BARE_FENCE, closer):
        line_max, state.lineMax, state.line = state.lineMax, closer, line
        state.push("directive", "", 1)
        state.md.block.tokenize(state, _read_directive_head(state, directive, line, closer), closer)
        state.push("directive", "", -1)
        state.add_landmark("fence", closer)
        state.lineMax, state.line = line_max, closer + 1
    return True


def colon_fence(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """One line that opens or closes a container. Its body needs no indent, so the usual rules read it."""
    marker = state.match(_COLON_FENCE, line)
    if marker is None or silent:
        return marker is not None
    state.add_landmark("admonition", line)
    directive = state.match(_DIRECTIVE, line)
    if (directive or marker)["name"] in _CODE_NAMES and _is_closed(state, marker):
        return _colon_code(state, line, end, False)
    state.line = _read_directive_head(state, directive, line, end) if directive else line + 1
    if not directive and state.line < end and state.match(_SETTING, state.line):
        # The options of mkdocstrings and of a PyMdown block.
        while state.line < end and state.sCount[state.line] > state.sCount[line]:
            state.line += 1
    return True


def _is_closed(state: BlockState, marker: re.Match[str]) -> bool:
    return state.ahead.find(rf"(?m){marker['fence'][:3]}[ \t]*$", marker.end(), len(state.src)) is not None


def _read_directive_head(state: BlockState, directive: re.Match[str], line: int, end: int) -> int:
    """Gives the first line of the body, after the options."""
    if directive["name"] in _NOTE_NAMES:
        state.add_leaf(Span(directive.end(), state.eMarks[line]), range(line, line + 1), "line")
    line += 1
    if line < end and state.match(_DASHES, line):
        return next((later + 1 for later in range(line + 1, end) if state.match(_DASHES, later)), line)
    indent = state.sCount[line]
    if line < end and state.match(_OPTION, line):
        while line < end and not state.isEmpty(line) and (state.match(_OPTION, line) or state.sCount[line] > indent):
            line += 1
    return line


def read_hanging(state: BlockState, kind: str, marker: re.Match[str], indent: int, end: int) -> None:
    """Reads a container whose body starts on the line of its marker, as that of a list item does."""
    line = state.line
    state.push(kind, "", 1)
    outer = state.blkIndent, state.tShift[line], state.sCount[line]
    state.blkIndent = state.sCount[line] = state.sCount[line] + indent
    state.tShift[line] = marker.end() - state.bMarks[line]
    state.md.block.tokenize(state, line, end)
    state.blkIndent, state.tShift[line], state.sCount[line] = outer
    state.push(kind, "", -1)
