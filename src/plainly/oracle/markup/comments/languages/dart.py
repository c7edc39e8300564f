"""Dart: its comments, with the references and directives of dartdoc."""

import re
from collections.abc import Iterator

from pygments.lexer import RegexLexer, include
from pygments.token import Comment, String, Text

from plainly.oracle.markup.comments import frames
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.inline import markup_with
from plainly.oracle.markup.comments.lexing import lexed_comments
from plainly.oracle.markup.comments.markdown_docs import markdown_structure
from plainly.oracle.source import Span

_QUOTES = ("'''", '"""', "'", '"')


class _Lexer(RegexLexer):
    """The bundled lexer knows neither nested comments nor braces in an interpolation."""

    tokens = {  # noqa: RUF012
        "root": [
            (r"//.*", Comment),
            (r"/\*", Comment, "comment"),
            (r"\A#!.*", Text),
            (r"""r(?:('''|\"\"\")[\s\S]*?(?:\1|\Z)|'[^'\n]*+'?|"[^"\n]*+"?)""", String),
            *((quote, String, quote) for quote in _QUOTES),
            (r"[\w$]++|[^\w$/'\"{}]++|.", Text),
        ],
        "comment": [(r"/\*", Text, "#push"), (r"\*/", Text, "#pop"), (r"[^/*]++|.", Text)],
        "braces": [(r"\{", Text, "#push"), (r"\}", Text, "#pop"), include("root")],
        "text": [(r"\$\{", String, "braces"), (r"[^'\"\\$\n]++|\\?[\s\S]", String)],
        **{quote: [(quote if quote[1:] else rf"{quote}|\n", String, "#pop"), include("text")] for quote in _QUOTES},
    }


def comments_of(text: str, _path: str) -> Iterator[Span]:
    return lexed_comments(text, _Lexer(), blocks_nest=True)


def _refine(source: str, comments: list[frames.Comment]) -> Iterator[frames.Comment]:
    for comment in comments:
        is_doc = source.startswith(("///", "/**"), comment.span.start)
        yield comment.with_verbatim(markdown_structure(comment.lines)) if is_doc else comment


DIALECT = Dialect(
    markup=markup_with(r"(?P<atom20>(?<![\w\]])\[(?:[^\[\]]{1,200}+|operator ?\[\]=?|\[\]=?)\](?![(\[]))"),
    pragma=re.compile(
        r"(?:ignore|ignore_for_file|coverage|dart2js|ddc):|@dart ?=|dart format |#(?:end)?doc(?:region|plaster)"
        r"|\{@[\w-]+(?:\s[^{}]*+)?\}$|\[(?:analyzer|cfe|web)\] |\*\* See code in |(?:VMOptions|SharedOptions)="
    ),
    code=re.compile(r"\w+: (?:const )?(?:[\w.]+\(.*|\S+,|['\"].*,)$|(?:part|export|import) ['\"]"),
    refine=_refine,
)
