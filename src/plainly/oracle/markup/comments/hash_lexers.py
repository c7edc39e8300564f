"""The Pygments lexers of the languages with `#` comments."""

from collections.abc import Iterator
from typing import Any

from pygments.lexer import RegexLexer, bygroups, inherit, using
from pygments.lexers.configs import TOMLLexer
from pygments.lexers.data import YamlLexer
from pygments.lexers.perl import PerlLexer
from pygments.lexers.ruby import RubyLexer
from pygments.lexers.shell import BashLexer
from pygments.token import Comment, Name, Operator, String, Text

from plainly.oracle.markup.comments.lexing import lexed_comments
from plainly.oracle.source import Span

_POD = (r"^=[a-zA-Z].*?(?:^=cut\b|\Z)", Comment.Multiline)


class _AnyHashLexer(RegexLexer):
    """For an unknown language. A quote opens a string only at the start of a word, and the string ends on its line."""

    tokens = {  # noqa: RUF012
        "root": [
            (r"(?<!\S)#.*", Comment.Single),
            (r"(?<!\w)(\"\"\"|''')[\s\S]*?(?:\1|\Z)", String),
            (r"\"(?:\\.|[^\"\\\n])*+\"?|(?<!\w)'[^'\n]*+'?", String),
            (r"[^#\"']++|.", Text),
        ]
    }


# The rest of the line that opens a heredoc. A lexer that knows heredocs would recurse once for each opener there.
_REST_OF_LINE = using(_AnyHashLexer)  # type: ignore[no-untyped-call]


class _FullerPerlLexer(PerlLexer):
    """Adds what the bundled lexer takes for code: most heredocs, `#` as a delimiter, and POD after the code."""

    tokens = {  # noqa: RUF012
        "root": [
            _POD,
            (r"^__(?:END|DATA)__$", Comment.Preproc, "after-code"),
            (
                r"""(<<~?)(["']?)([a-zA-Z_]\w*+)(\2)([^\n]*+\n)(.*?(?:^[ \t]*\3$|\Z))""",
                bygroups(String, String, String, String, _REST_OF_LINE, String),  # type: ignore[no-untyped-call]
            ),
            (r"(?:s|tr|y)([#|,])(?:(?:\\.|(?!\1)[^\\\n])*+\1){2}|m([#|,])(?:\\.|(?!\2)[^\\\n])*+\2", String.Regex),
            (r"\$#(?=[\w{$])|\$[\"'`]|(?<=\{)\w+(?=\})|\w++(?=\s*=>)", Name.Variable),
            (r"<<|<(?![^\s>]{1,200}+>)", Operator),  # Bounds the search for the end of a `<FILE>`.
            inherit,
        ],
        "after-code": [_POD, (r"[^\n]*\n", Text)],
    }


class _FullerRubyLexer(RubyLexer):
    """Adds lists of symbols."""

    tokens = {"root": [(r"%[iI](?:\[[^\[\]]*+\]|\([^()]*+\)|\{[^{}]*+\})", String), inherit]}  # noqa: RUF012


class _ZshLexer(BashLexer):
    """Adds the heredocs that the bundled lexer misses. The grammar of tree-sitter does not know zsh."""

    tokens = {  # noqa: RUF012
        "basic": [
            (
                r"""(?<!<)(<<-?[ \t]*)(["']?)(\\?)([a-zA-Z_][\w.-]*+)(\2)(.*+\n)([\s\S]*?(?:^\t*\4$|\Z))""",
                bygroups(String, String, String, String, String, _REST_OF_LINE, String),  # type: ignore[no-untyped-call]
            ),
            inherit,
        ]
    }


def _with_short_keys(state: str) -> list[Any]:
    """YAML allows 1,024 characters in a key. With no bound, each token searches the rest of its line for a colon."""
    return [
        (rule[0].replace("]+)(:)", "]{1,1024})(:)"), *rule[1:]) if isinstance(rule, tuple) else rule
        for rule in YamlLexer.tokens[state]
    ]


class _FullerYamlLexer(YamlLexer):
    """Adds the indented comment below a plain value."""

    tokens = {  # noqa: RUF012
        "plain-scalar-in-block-context": [(r"(?<=\s)#.*", Comment.Single, "#pop"), inherit],
        "block-line": _with_short_keys("block-line"),
        "flow-mapping": _with_short_keys("flow-mapping"),
    }


_LEXERS = {
    ".rb": _FullerRubyLexer,
    ".toml": TOMLLexer,
    ".zsh": _ZshLexer,
    ".yaml": _FullerYamlLexer,
    ".yml": _FullerYamlLexer,
    ".pl": _FullerPerlLexer,
    ".pm": _FullerPerlLexer,
}


def hash_comments(text: str, suffix: str) -> Iterator[Span]:
    return lexed_comments(text, _LEXERS.get(suffix, _AnyHashLexer)())
