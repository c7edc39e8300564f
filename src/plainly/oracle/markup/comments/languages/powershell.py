"""PowerShell: its comments, with comment-based help."""

import re
from collections.abc import Iterator

from pygments.lexer import RegexLexer, default, include
from pygments.token import Comment, String, Text

from plainly.oracle.markup.comments import frames, tags
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.inline import ARGUMENTS, markup_with
from plainly.oracle.markup.comments.lexing import comment_tokens
from plainly.oracle.markup.indented_blocks import Line
from plainly.oracle.source import Span
from plainly.oracle.suppression import is_directive

_SINGLE, _DOUBLE = "'‘’‚‛", '"“”„'
_BREAKS = r"\s;,|&(){}"
_BLOCK = r"<#[\s\S]*?(?:#>|\Z)"


class _Lexer(RegexLexer):
    """The bundled lexer knows no curly quotes, and it takes a `#` inside a word for a comment."""

    tokens = {  # noqa: RUF012
        "root": [
            (rf"#.*|{_BLOCK}", Comment),
            (r"--%.*", String),
            (rf"[{_BREAKS}]++|`\n", Text),
            include("literals"),
            (rf"[A-Za-z.\\/][^{_BREAKS}{_SINGLE}{_DOUBLE}`$=]*+", Text, "word"),
            default("word"),
        ],
        "word": [
            (rf"(?=[{_BREAKS}])", Text, "#pop"),
            # Only the parser knows if this is a comment or a part of an argument, so it is neither prose nor a quote.
            (rf"#.*|{_BLOCK}", Text),
            include("literals"),
            include("variable"),
            (r"\w++|`?[\s\S]", Text),
        ],
        "literals": [
            (rf"@[{_SINGLE}][ \t]*+(?=\n)[\s\S]*?(?:\n[{_SINGLE}]@|\Z)", String),
            (rf"@[{_DOUBLE}][ \t]*+(?=\n)", String, "here-string"),
            (rf"[{_SINGLE}][^{_SINGLE}]*+[{_SINGLE}]?", String),
            (rf"[{_DOUBLE}]", String, "string"),
        ],
        "variable": [(r"\$\{(?:[^`}]++|`[\s\S])*+\}?|\$\$", Text)],
        "string": [(rf"[{_DOUBLE}]", String, "#pop"), (r"`[\s\S]", String), include("text")],
        "here-string": [(rf"\n[{_DOUBLE}]@", String, "#pop"), (r"`.", String), include("text")],
        "text": [(r"\$\(", String, "brackets"), include("variable"), (rf"[^{_DOUBLE}`$\n]++|[\s\S]", String)],
        # PowerShell itself only counts the brackets to find the end of the code in a string.
        "brackets": [(r"\(", String, "#push"), (r"\)", String, "#pop"), (r"[^()]++", String)],
    }


def comments_of(text: str, _path: str) -> Iterator[Span]:
    return comment_tokens(text, _Lexer())


_PROSE_KEYWORDS = ("synopsis", "description", "parameter", "notes")
_DATA_KEYWORDS = (
    "example|inputs|outputs|link|component|role|functionality|forwardhelp[a-z]+|[a-z]+runspace|externalhelp"
)
_KEYWORD = re.compile(rf"\.((?i:{'|'.join(_PROSE_KEYWORDS)}|{_DATA_KEYWORDS})|[A-Z]{{4,}})(?:\s|$)")
_FIELD = re.compile(r"[A-Z][\w/]*+(?: [\w/]++){0,2} *: +(?:\S+ *){0,4}+(?<![.!?])$")
_NEXT_LINE = re.compile(r"[ \t]*+\n?[ \t]*+")
_FUNCTION = re.compile(r"\s*+(?:function|filter)\s", re.IGNORECASE)
_SIGNATURE = re.compile(r"^# SIG # Begin signature block", re.MULTILINE)


def _label_at(text: str) -> tags.Label | None:
    return tags.Label(len(text), "prose") if _KEYWORD.match(text) else tags.label_at(text)


def _refine(source: str, comments: list[frames.Comment]) -> Iterator[frames.Comment]:
    if _SIGNATURE.search(source):  # The signature also covers the comments.
        return
    for block in _blocks(source, comments):
        lines = [line for comment in block for line in comment.lines]
        verbatim, role = frozenset(line.start for line in _data(lines)), ""
        if any(_KEYWORD.match(line.text) for line in lines):
            # Another comment turns the help off if it stands first, or before the function. Elsewhere it shows as help.
            directives = sum(is_directive(line.text) for line in lines)
            role = f"help with {directives} directives" + " of a function" * bool(
                _FUNCTION.match(source, block[-1].span.end)
            )
        yield from (comment._replace(verbatim=verbatim, part_of=role) for comment in block)


def _blocks(source: str, comments: list[frames.Comment]) -> list[list[frames.Comment]]:
    """PowerShell joins comments that have no blank line between them."""
    blocks: list[list[frames.Comment]] = []
    for comment in comments:
        if not (blocks and _NEXT_LINE.fullmatch(source, blocks[-1][-1].span.end, comment.span.start)):
            blocks.append([])
        blocks[-1].append(comment)
    return blocks


def _data(lines: list[Line]) -> Iterator[Line]:
    keyword = ""
    for line in lines:
        if heading := _KEYWORD.match(line.text):
            keyword = heading[1].lower()
        if keyword not in ("", *_PROSE_KEYWORDS) or (keyword in ("", "notes") and _FIELD.match(line.text)):
            yield line


DIALECT = Dialect(
    markup=markup_with(
        rf"(?P<atom20>(?:\$(?:\w++:(?=\w))?\w++|(?<![\w\]])\[[\w.]++(?:\[\])?\](?![(\[]))"
        rf"(?:(?:\.|::)\w++|{ARGUMENTS}|\[[^\[\]]{{0,80}}+\])*+)",
        r"(?P<atom21>(?<![\w-])[A-Z][a-z]++(?:To|From|Each)?-[A-Z]\w++)",
    ),
    pragma=re.compile(r"(?i:requires\s+-|(?:end)?region\b)|AnsibleRequires |PSScriptInfo|POWERSHELL_COMMON|WANT_JSON"),
    code=re.compile(
        r"[A-Z][a-z]+(?:To|From|Each)?-[A-Z]\w+(?: +[-$'\"(@{|]|$)|\$[\w:.]+ *(?:[-+]?=(?!=)|\| )"
        r"|\[[\w.]+(?:\]\$|\]::|\()|PS(?: [A-Z]:[^>]*+)?> |(?i:param) ?\("
    ),
    # A line that starts with a dot and an unknown word turns the help off.
    live=re.compile(r"(?im)#requires\b|^[ \t#]*+\.\w"),
    label_at=_label_at,
    hang="",
    refine=_refine,
)
