"""The Pygments lexers of the languages with `#` comments."""

from collections.abc import Iterator

from pygments.lexer import RegexLexer, bygroups, inherit, this, using
from pygments.lexers import get_lexer_by_name
from pygments.lexers.data import YamlLexer
from pygments.lexers.perl import PerlLexer
from pygments.token import Comment, Name, Operator, String, Text

from plainly.oracle.formats.comments.lexing import lexed_comments
from plainly.oracle.source import Span

_NAMES = {".rb": "ruby", ".toml": "toml", ".zsh": "zsh"}
_POD = (r"^=[a-zA-Z].*?(?:^=cut\b|\Z)", Comment.Multiline)


class _FullerPerlLexer(PerlLexer):
    """Adds what the bundled lexer takes for code: most heredocs, `#` as a delimiter, and POD after the code."""

    tokens = {  # noqa: RUF012
        "root": [
            _POD,
            (r"^__(?:END|DATA)__$", Comment.Preproc, "after-code"),
            (
                r"""(<<~?)(["']?)([a-zA-Z_]\w*+)(\2)([^\n]*+\n)(.*?(?:^[ \t]*\3$|\Z))""",
                bygroups(String, String, String, String, using(this), String),  # type: ignore[no-untyped-call]
            ),
            (r"(?:s|tr|y)([#|,])(?:(?:\\.|(?!\1)[^\\\n])*+\1){2}|m([#|,])(?:\\.|(?!\2)[^\\\n])*+\2", String.Regex),
            (r"\$#(?=[\w{$])|\$[\"'`]|(?<=\{)\w+(?=\})|\w++(?=\s*=>)", Name.Variable),
            (r"<(?!<|[^\s>]{1,200}+>)", Operator),  # Bounds the search for the end of a `<FILE>`.
            inherit,
        ],
        "after-code": [_POD, (r"[^\n]*\n", Text)],
    }


class _FullerYamlLexer(YamlLexer):
    """Adds the indented comment below a plain value."""

    tokens = {"plain-scalar-in-block-context": [(r"(?<=\s)#.*", Comment.Single, "#pop"), inherit]}  # noqa: RUF012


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


def hash_comments(text: str, suffix: str) -> Iterator[Span]:
    if suffix in _NAMES:
        return lexed_comments(text, get_lexer_by_name(_NAMES[suffix]))
    if suffix in (".yaml", ".yml"):
        return lexed_comments(text, _FullerYamlLexer())
    return lexed_comments(text, _FullerPerlLexer() if suffix in (".pl", ".pm") else _AnyHashLexer())
