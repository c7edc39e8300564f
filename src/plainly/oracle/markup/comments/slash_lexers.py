"""The Pygments lexers of the languages with `//` comments."""

from collections.abc import Iterator

from pygments.lexer import RegexLexer, inherit
from pygments.lexers import get_lexer_by_name
from pygments.lexers.jvm import KotlinLexer
from pygments.lexers.objective import SwiftLexer
from pygments.token import Comment, String, Text

from plainly.oracle.markup.comments.lexing import lexed_comments
from plainly.oracle.source import Span

_NAMES = {".go": "go", ".rs": "rust", ".scala": "scala"}
_NESTING_BLOCKS = (".rs", ".swift", ".kt", ".scala")
_TEMPLATE_STRING = r'"(?!"")(?:\\.|\{[^{}\n]*+\}|[^"\\\n])*+"'  # The code in its braces can hold quotes.


class _CFamilyLexer(RegexLexer):
    """C, C++, Java, C# and unknown languages. The bundled lexers also look for declarations, in quadratic time."""

    tokens = {  # noqa: RUF012
        "root": [
            (r"//(?:\\\n|.)*+", Comment.Single),
            (r"/\*[\s\S]*?(?:\*/|\Z)", Comment.Multiline),
            (r"#[ \t]*(?:include[ \t]*<[^>\n]*|(?:error|warning|region)\b.*)", Comment.Preproc),
            (r'(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|\Z)', String),
            (rf"(?<=\$){_TEMPLATE_STRING}", String),
            (r'@\$?"(?:[^"]|"")*+"?', String),
            (r'("{3,}+)(?:\\"|[\s\S])*?(?:\1|\Z)', String),
            (r'"(?:\\[\s\S]|[^"\\\n])*+"?', String),
            (r"'(?:\\[\s\S]|[^'\\\n])*+'?", String),
            (r"\d(?:'?\w)*+|\w++|[^\w/#@\"']++|.", Text),
        ]
    }


class _FullerSwiftLexer(SwiftLexer):
    """Adds raw strings."""

    tokens = {"root": [(r'(?<!#)(#++)"[\s\S]*?(?:"\1|\Z)', String), inherit]}  # noqa: RUF012


class _FullerKotlinLexer(KotlinLexer):
    """Adds strings inside a string template."""

    tokens = {"root": [(rf'(?="[^"\n]*\$\{{){_TEMPLATE_STRING}', String), inherit]}  # noqa: RUF012


def slash_comments(text: str, suffix: str) -> Iterator[Span]:
    own_lexer = {".swift": _FullerSwiftLexer, ".kt": _FullerKotlinLexer}.get(suffix, _CFamilyLexer)
    lexer = get_lexer_by_name(_NAMES[suffix]) if suffix in _NAMES else own_lexer()
    return lexed_comments(text, lexer, blocks_nest=suffix in _NESTING_BLOCKS)
