"""Block rules for lines that are not prose: code, math, markup and the commands of site generators."""

import re

from markdown_it import rules_block

from plainly.oracle.literals import PROMPT
from plainly.oracle.markup import elements
from plainly.oracle.markup.inline_markup import Markup
from plainly.oracle.markup.markdown.leaves import read_paragraph
from plainly.oracle.markup.markdown.state import BlockState
from plainly.oracle.source import Span

_COMMAND = re.compile(
    r"(?:\([^\s()]+\)=|\[TOC\]|\[\[_?(?i:toc)_?\]\]|\{:[^{}]*+\}|\{ ?[.#][\w-][^{}]*+(?<!#)\}|\{\*.*\*\})[ \t]*$"
    r"|\+\+\+(?:[ \t]|$)|;?-+8<-+[ \t]+\S|\*\[[^\[\]]+\]:|<<< "
)
_RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
_SNIPPET_FENCE = re.compile(r"-+8<-+[ \t]*$")
_LINE_COMMENT = re.compile(r"%++(?:[ \t]|$)(.*)")
_LINK_COMMENT = re.compile(r"""\[[^\[\]]*\]:[ \t]*(?:#|<>)[ \t]+[("'](.*)[)"'][ \t]*$""")
_TEMPLATE_REFERENCE = re.compile(r"\[[^\[\]]+\]:[ \t]*[^\s{]*\{[{%]")
_MATH = re.compile(r"\$\$|\\\[(?=\s|\\|$)|\\begin\{(?:[a-zA-Z]+\*?)\}")
_MATH_CLOSERS = {"$$": r"\$\$", r"\[": r"\\\]"}
_MATH_TAIL = re.compile(r"[ \t]*+(?:\([^()]*\)|\{[^{}]*\})?[ \t.,]*$")
_MDX_MODULE_LINE = re.compile(
    r"""import\b[ \t]*(?:["'{*]|type |[\w$]+[ \t]*(?:,|from\b|$))"""
    r"|export\b[ \t]*(?:[{*]|(?:const|let|var|default|function|async|class|type|interface)\b)"
)
_MODULE_LINE = re.compile(
    r"""import[ \t]+(?:(?:\w+,[ \t]*)?(?:\w+|\{[^{}]*\}|\* as \w+)[ \t]+from[ \t]+)?["'][^"']+["'];?[ \t]*$"""
    r"|import[ \t]+\{[ \t]*$|export[ \t]+(?:(?:const|let)[ \t]+\w+[ \t]*=|(?:default[ \t]+)?function[ \t]+\w+\()"
)
_SCRIPT_BRACKET = re.compile(r"""[(\[{]|[)\]}]|`|"[^"]*"|(?<!\w)'[^']*'|(?<!\S)//.*""")


def indented_code(state: BlockState, line: int, end: int, silent: bool) -> bool:
    state.add_landmark("code", line)
    return rules_block.code(state, line, end, silent)


def rule(state: BlockState, line: int, end: int, silent: bool) -> bool:
    return (
        bool(state.match(_RULE, line)) and not state.is_code_block(line) and skip(state, "rule", line, line + 1, silent)
    )


def reference(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if comment := state.match(_LINK_COMMENT, line):
        state.outline.comments.append(Span(*comment.span(1)))
    elif not state.match(_TEMPLATE_REFERENCE, line):
        return rules_block.reference(state, line, end, False) and skip(state, "reference", line, state.line, False)
    return skip(state, "reference", line, line + 1, False)


def command(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """A MyST target, an attribute list, a table of contents, an included file or an abbreviation."""
    if state.match(_SNIPPET_FENCE, line):
        later = line + 1
        while not silent and later < end and not state.match(_SNIPPET_FENCE, later):
            later += 1
        return skip(state, "command", line, later + 1 if later < end else line + 1, silent)
    found = state.match(_COMMAND, line)
    if (
        found
        and not silent
        and found[0][0] == "{"
        and state.leaves
        and state.line_at(state.leaves[-1].span.end) == line - 1
    ):
        # The attributes belong to the paragraph above, so it must stay one paragraph.
        state.leaves[-1].keep_to_one_paragraph()
    return found is not None and skip(state, "command", line, line + 1, silent)


def line_comment(state: BlockState, line: int, end: int, silent: bool) -> bool:
    comment = state.match(_LINE_COMMENT, line)
    if comment and not silent:
        state.outline.comments.append(Span(*comment.span(1)))
    return comment is not None and skip(state, "comment", line, line + 1, silent)


def prompt(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if not state.match(PROMPT, line):
        return False
    after = line + 1
    while not silent and after < end and state.src[state.eMarks[after - 1] - 1] == "\\":
        after += 1
    return skip(state, "code", line, after, silent)


def math(state: BlockState, line: int, end: int, silent: bool) -> bool:
    opener = state.match(_MATH, line)
    if opener is None:
        return False
    limit = state.eMarks[end - 1]
    if opener[0] in _MATH_CLOSERS:
        closer = state.ahead.find(_MATH_CLOSERS[opener[0]], opener.end(), limit)
        math_end = closer.end if closer else None
    else:
        math_end = state.tex.environment_end(opener.start(), limit)
    if math_end is None:
        return False
    last = state.line_at(math_end)
    is_block = _MATH_TAIL.match(state.src, math_end, state.eMarks[last]) is not None
    return is_block and skip(state, "math", line, last + 1, silent)


def module_code(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """The `import` and `export` statements of MDX. Some sites also allow them in a .md file."""
    if state.containers or not state.match(_MDX_MODULE_LINE if state.jsx else _MODULE_LINE, line):
        return False
    after, depth, in_template = line, 0, False
    while after < end and (depth > 0 or in_template or not state.isEmpty(after)):
        for token in _SCRIPT_BRACKET.findall(state.src, state.start_of(after), state.eMarks[after]):
            in_template ^= token == "`"
            depth += 0 if in_template else (token in "([{") - (token in ")]}")
        after += 1
    return skip(state, "code", line, after, silent)


def markup(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """A line that starts with tags, comments or template tags. Each of them can run on through blank lines."""
    pieces = _leading_markup(state, line, end, silent)
    start = state.start_of(line)
    if (
        (pieces[0].kind == "open" and pieces[0].value in elements.CODE_BLOCKS)
        if pieces
        else state.src.startswith("<!--", start)
    ):
        # CommonMark lets a script or a comment with no closer run to the end of its container.
        after = line + 1
        while not silent and after < end and (state.isEmpty(after) or state.sCount[after] >= state.blkIndent):
            after += 1
        return skip(state, "code", line, after, silent)
    if not pieces:
        return False
    last = state.line_at(pieces[-1].end)
    fills_line = state.skipSpaces(pieces[-1].end) >= state.eMarks[last]
    opens_html = pieces[0].value in elements.BLOCKS
    if silent:
        is_block = opens_html or pieces[0].kind == "code" or state.src.startswith("<!--", start)
        return is_block or (fills_line and any(_stands_alone(piece, state.jsx) for piece in pieces))
    is_tag_line = fills_line and state.src[start] == "<" and pieces[0].kind in ("open", "close", "empty")
    if (opens_html or is_tag_line) and not state.jsx and last >= state.html_until:
        state.html_until = next((later for later in range(last, state.lineMax) if state.isEmpty(later)), state.lineMax)
    if fills_line and any(_stands_alone(piece, state.jsx) or (state.jsx and piece.kind == "atom") for piece in pieces):
        state.add_landmark("markup", line)
        if any(piece.kind != "atom" for piece in pieces):
            state.add_leaf(Span(start, pieces[-1].end), range(line, last + 1), "lines")
        state.line = last + 1
    else:
        read_paragraph(state, start, line, last)
    return True


def _leading_markup(state: BlockState, line: int, end: int, silent: bool) -> list[Markup]:
    pieces: list[Markup] = []
    position, limit = state.start_of(line), state.eMarks[end - 1]
    while position < limit and state.src[position] in "<{" and (piece := state.embedded.at(position, limit)):
        pieces.append(piece)
        position = state.skipSpaces(piece.end)
        if silent and piece.end > state.eMarks[line]:
            break
    return pieces


def _stands_alone(piece: Markup, jsx: bool) -> bool:
    """Whether this is block markup if no text shares its line. A lower-case name can be a placeholder."""
    if piece.kind in ("open", "close", "empty"):
        is_component = jsx or piece.value[:1].isupper() or piece.kind == "close" or "-" in piece.value
        return piece.value in elements.BLOCKS or (is_component and piece.value not in elements.INLINE)
    return piece.kind in ("code", "comment", "hidden")


def skip(state: BlockState, kind: str, line: int, after: int, silent: bool) -> bool:
    if not silent:
        state.add_landmark(kind, line)
        state.line = after
    return True
