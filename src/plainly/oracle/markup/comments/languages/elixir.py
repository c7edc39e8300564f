"""Elixir: its comments, and the Markdown in `@doc`, `@moduledoc`, `@typedoc` and `@shortdoc`."""

import re
from collections.abc import Iterator

from pygments.lexer import inherit
from pygments.lexers.erlang import ElixirLexer
from pygments.token import Comment, String

from plainly.oracle.markup.comments import frames
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.inline import markup_with
from plainly.oracle.markup.comments.lexing import comment_tokens
from plainly.oracle.markup.comments.markdown_docs import markdown_structure
from plainly.oracle.source import Span

# A text with code that is more involved than this stays a string.
_INTERPOLATION = r"""#\{(?:[^{}"'#?~\n]|"[^"\\#{}\n]*+")*+\}"""
_TEXT = rf"(?:[^\\#\"'\n]++|\\[\s\S]|{_INTERPOLATION}|#(?!\{{)|(?!\1)[\"'\n])*+"
_RAW_TEXT = r"(?:[^\\\"'\n]++|\\.?|(?!\1)[\"'\n])*+"
_DOC = r"@(?:module|type|short)?doc[ (]++"
_ENDS_THE_LINE = r"(?=\)?[ \t]*+(?:#|$))"
_SIGIL_ENDS = {"(": r"\)", "[": r"\]", "{": r"\}", "<": ">", "/": "/", "|": r"\|", '"': '"', "'": "'"}


class _Lexer(ElixirLexer):
    """Adds documentation, and the sigils whose name has several letters."""

    tokens = {  # noqa: RUF012
        "root": [
            (rf'{_DOC}(?:~s)?("""|"){_TEXT}\1{_ENDS_THE_LINE}', Comment),
            (rf"{_DOC}~S(\"\"\"|'''|\"){_RAW_TEXT}\1{_ENDS_THE_LINE}", Comment),
            (r"~[A-Z][A-Z\d]*+(\"\"\"|''')[\s\S]*?(?:\n[ \t]*+\1|\Z)", String),
            *(
                (rf"~[A-Z][A-Z\d]*+{re.escape(opener)}(?:[^\\{end}]++|\\[\s\S])*+{end}?", String)
                for opener, end in _SIGIL_ENDS.items()
            ),
            inherit,
        ],
        # Without this, each blank line searches all the blank lines below it for the end of the heredoc.
        "heredoc_interpol": [(r"\n(?:[ \t]*+\n)*+", String), inherit],
    }


def comments_of(text: str, _path: str) -> Iterator[Span]:
    return comment_tokens(text, _Lexer())


def _refine(_source: str, comments: list[frames.Comment]) -> Iterator[frames.Comment]:
    for comment in comments:
        yield comment.with_verbatim(markdown_structure(comment.lines)) if comment.style == "docstring" else comment


DIALECT = Dialect(
    markup=markup_with(
        rf"(?P<atom20>{_INTERPOLATION}|%[\w.]*+\{{[^{{}}]{{0,200}}+\}}|(?<![\w:]):[a-z_]\w*+[?!]?)",
        r"(?P<atom21>(?<![\w.])(?:\w++\.)*+\w++[?!]?/\d\b)",
    ),
    pragma=re.compile(r"credo:|coveralls-ignore|sobelow_skip|styler:|quokka:|\{: ?[.#]|<!-- "),
    code=re.compile(
        r"\|> |(?:def(?:p|macrop?|module|impl|protocol)?|test|describe|case|with) .*(?: do|, do: .*)$|end$"
        r"|(?:use|alias|import|require|plug|config|field) (?:[A-Z][\w.{}]*|:\w+)(?:,|$)|[{%]\S.* (?:=|->|<-)(?: |$)"
        r"|[\[%]?\{[:{\w]\S*,|assert \w+[(.]"
    ),
    live=re.compile(r"#\{[^{}\n]{0,200}"),
    refine=_refine,
)
