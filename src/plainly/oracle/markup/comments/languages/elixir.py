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
_CHARACTER, _RAW_CHARACTER = rf"(?:[^\\#\n]|\\.?|{_INTERPOLATION}|#(?!\{{))", r"(?:[^\\\n]|\\.?)"
_IS_WHOLE_VALUE = r"(?=\)?[ \t]*+(?:#|$))(?!\s*+(?:\|>|<>))"
_SIGIL_ENDS = {"(": r"\)", "[": r"\]", "{": r"\}", "<": ">", "/": "/", "|": r"\|", '"': '"', "'": "'"}


def _doc_pattern(sigil: str, character: str) -> str:
    heredoc = rf"(\"\"\"|''')[ \t]*+(?:\n(?![ \t]*+\1){character}*+)*+\n[ \t]*+\1"
    return rf'@(?:module|type|short)?doc[ (]++{sigil}(?:{heredoc}|"(?:(?!"){character}|\n)*+"){_IS_WHOLE_VALUE}'


class _Lexer(ElixirLexer):
    """Adds documentation, empty heredocs, and the sigils whose name has several letters."""

    tokens = {  # noqa: RUF012
        "root": [
            (_doc_pattern("(?:~s)?", _CHARACTER), Comment),
            (_doc_pattern("~S", _RAW_CHARACTER), Comment),
            (r'"""[ \t]*+$', String, "heredoc_double"),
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
    live=re.compile(r"#\{[^{}\n]{0,200}|\"{3}|'{3}"),
    refine=_refine,
)
