"""R: its comments, with roxygen and its Rd macros, and the marks of knitr and plumber."""

import re
from collections.abc import Iterator

from pygments.lexer import RegexLexer
from pygments.token import Comment, String, Text

from plainly.oracle.markup.comments import frames, tags
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.inline import markup_with
from plainly.oracle.markup.comments.lexing import comment_tokens
from plainly.oracle.markup.comments.markdown_docs import markdown_structure
from plainly.oracle.markup.indented_blocks import Line
from plainly.oracle.outline import Room
from plainly.oracle.source import Span


class _Lexer(RegexLexer):
    """The bundled lexer knows no raw strings."""

    tokens = {  # noqa: RUF012
        "root": [
            (r"#.*", Comment),
            *((rf"[rR]([\"'])(-*+)\{left}[\s\S]*?(?:\{right}\2\1|\Z)", String) for left, right in ("()", "[]", "{}")),
            *((rf"{quote}(?:[^{quote}\\]++|\\[\s\S])*+{quote}?", String) for quote in "\"'`"),
            (r"%[^%\n]*+%?|[\w.]++|[^\w.#\"'`%]++", Text),
        ]
    }


def comments_of(text: str, _path: str) -> Iterator[Span]:
    return comment_tokens(text, _Lexer())


_ROXYGEN = re.compile(r"#++'")
_TAG = re.compile(r"@([A-Za-z]\w*)")
_PROSE_TAG = re.compile(
    r"@(?:(?:param|field|slot|describeIn|response)\s+[^\s,]++(?:,\s?[^\s,]++)*+|section\s.*"
    r"|(?:title|description|details|returns?|note|format|seealso|apiTitle|apiDescription)\b)"
)
_ROUTE = re.compile(r"@(?:get|post|put|delete|head|patch|options|filter)\s")
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,400}+\}"
_ITEM = re.compile(
    rf"\\item(?:\s*{_BRACES}\s*\{{|(?![\w{{]))|\\(?:subsection{_BRACES}\s*)?(?:itemize|enumerate|describe)?\{{"
)
_CODE_MACRO = re.compile(r"\\(?:preformatted|tabular|deqn|dontrun|donttest|if|ifelse|out|figure|Sexpr)\b")
_CHUNK_MARK = re.compile(r"#[+|>-](?:\s|$)|#line \d|.*(?:----|====|####)\s*$")


def _label_at(text: str) -> tags.Label | None:
    label = _PROSE_TAG.match(text) or _ITEM.match(text)
    if label or text.startswith("\\"):  # Any other macro is a word of a sentence.
        return tags.Label(label.end(), "prose") if label else None
    return tags.label_at(text)


def _end_of_prose(text: str) -> int:
    """Before the braces that close an item or a list."""
    braces = len(text) - len(text.rstrip("}"))
    return len(text) - min(braces, max(text.count("}") - text.count("{"), 0))


def _refine(source: str, comments: list[frames.Comment]) -> Iterator[frames.Comment]:
    block, previous_end = _Block(), 0
    for comment in comments:
        # Blank lines and other comments do not end a block of roxygen.
        if source[previous_end : comment.span.start].strip():
            block = _Block()
        previous_end, is_roxygen = comment.span.end, _ROXYGEN.match(source, comment.span.start)
        if source.startswith("#*", comment.span.start) or any(_ROUTE.match(line.text) for line in comment.lines):
            yield from _single_lines(source, comment)
        elif is_roxygen:
            # The place of a paragraph makes it the title or the description, and Rd has other lists than Markdown.
            room: Room = "line" if comment.room == "line" else "lines"
            verbatim = [*filter(block.is_verbatim, comment.lines), *markdown_structure(comment.lines)]
            yield comment.with_verbatim(verbatim)._replace(room=room)
        else:
            whole_lines = zip(comment.lines, comment.span.of(source).split("\n"), strict=True)
            yield comment.with_verbatim(line for line, whole in whole_lines if _CHUNK_MARK.match(whole.lstrip()))


def _single_lines(source: str, comment: frames.Comment) -> Iterator[frames.Comment]:
    """Plumber reads each line by itself."""
    start = comment.span.start
    for line, whole in zip(comment.lines, comment.span.of(source).split("\n"), strict=True):
        yield frames.Comment(Span(start + whole.index("#"), start + len(whole)), [line], "comment", "line")
        start += len(whole) + 1


class _Block:
    """Takes the lines of one block of roxygen, in order."""

    def __init__(self) -> None:
        self._is_first = True
        self._in_front_matter = self._in_code_tag = False
        self._open_braces = 0

    def is_verbatim(self, line: Line) -> bool:
        is_first, self._is_first = self._is_first, False
        if self._in_front_matter or (is_first and line.text == "---"):  # Of a script that knitr makes a page of.
            self._in_front_matter = is_first or line.text != "---"
            return True
        if _TAG.match(line.text):
            self._in_code_tag, self._open_braces = not _PROSE_TAG.match(line.text), 0
        if self._in_code_tag:
            return True
        macro = _CODE_MACRO.search(line.text)
        if not (macro or self._open_braces):
            return False
        code = line.text[macro.start() :] if macro and not self._open_braces else line.text
        was_open, self._open_braces = self._open_braces, max(self._open_braces + code.count("{") - code.count("}"), 0)
        return bool(was_open or self._open_braces or code == line.text)


DIALECT = Dialect(
    line_marker=re.compile(r"#\*|#+'?"),
    markup=markup_with(
        r"\\(?:emph|strong|bold)\{(?P<other20>[^{}]{1,400}+)\}",
        r"(?P<stop20>\\(?:cr|tab|item)\b)",
        rf"(?P<atom20>\\[A-Za-z]\w*+(?:\[[^\[\]]{{0,80}}+\])?(?:{_BRACES}|\{{[^{{}}]*+$)*+|%[^%\s]{{1,8}}%)",
        r"(?P<atom21>(?<![\w\]])\[[^\[\]]{1,200}+\](?![(\[]))",
        r"(?P<atom22>(?<![\w.$@])[\w.]++(?:[$@]\w++(?:\.\w++)*+)++(?:\(\))?)",
        r"\\(?P<escape20>%)",
    ),
    pragma=re.compile(r"styler: ?o|(?:jarl|flir)-ignore|!diagnostics|@knitr\b|(?:Begin|End) Exclude Linting"),
    code=re.compile(r"[\w.$@\[\]\"'(),]++ ?<<?- ?[^\s-]|.{0,200}(?:%>%|\|>|\) \+)$|> \S|\[\d+\] +\S"),
    live=re.compile(r"(?<!\\)%|[{}]"),  # In Rd, a percent sign hides the rest of its line.
    label_at=_label_at,
    hang="  ",
    end_of_prose=_end_of_prose,
    refine=_refine,
)
