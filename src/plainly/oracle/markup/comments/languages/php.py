"""PHP: the comments between its tags, with PHPDoc and annotations."""

import re
from collections.abc import Iterator, Sequence

from pygments.lexer import RegexLexer, include
from pygments.token import Comment, String, Text

from plainly.oracle.markup.comments import frames, tags
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.inline import ARGUMENTS, markup_with
from plainly.oracle.markup.comments.lexing import comment_tokens
from plainly.oracle.markup.indented_blocks import Line
from plainly.oracle.source import Span


class _Lexer(RegexLexer):
    """The bundled lexer does not end a comment at `?>`. The grammar of tree-sitter finds comments in the HTML."""

    flags = re.MULTILINE | re.DOTALL
    tokens = {  # noqa: RUF012
        "root": [(r"<\?(?:=|(?i:php)?(?=\s))", Text, "php"), (r"[^<]++|<", Text)],
        "php": [(r"\?>", Text, "#pop"), include("code")],
        "code": [
            (r"(?://|#(?!\[))(?:[^\n?]++|\?(?!>))*+|/\*.*?(?:\*/|\Z)", Comment),
            (r"""<<<[ \t]*+(["']?)(\w++)\1(?=\n).*?(?:\n[ \t]*+\2(?!\w)|\Z)""", String),
            (r"'(?:[^'\\]++|\\.)*+'?", String),
            (r'"', String, "string"),
            (r"`", String, "command"),
            (r"(?<![$>:])(?i:__halt_compiler)\s*+\(.*", Text),
            (r"\w++|[^\w/#<'\"`?{}]++|.", Text),
        ],
        "string": [(r'"', String, "#pop"), include("text")],
        "command": [(r"`", String, "#pop"), include("text")],
        "text": [(r"\{\$|\$\{", String, "braces"), (r"[^\"`\\{$]++|\\?.", String)],
        "braces": [(r"\{", Text, "#push"), (r"\}", Text, "#pop"), include("code")],
    }


def comments_of(text: str, _path: str) -> Iterator[Span]:
    return comment_tokens(text, _Lexer())


_TYPED_TAG = re.compile(r"@(?:param(?:-out)?|returns?|var|type|global|property(?:-read|-write)?|throws)(?:\s+|$)")
_NO_TYPE = re.compile(r"(?:&|\.\.\.)*\$(?!this\b)|(?:The|An?|If|When|Whether|On|In) ")
_TYPE_PIECE = re.compile(r"""\s*[|&]\s*(?![$.])|(?<=\)):\s*|'[^']*+'|"[^"]*+"|\s+|.""")
_NAME = re.compile(r"\s*(?:(?:&|\.\.\.)*\$\w+(?:,?\.\.\.)?)?(?:\s*(?:--?|[–—:,])(?=\s|$))?")
_VERSIONED_TAG = re.compile(r"@deprecated\s+(?:since\s+)?v?\d[\w.-]*+[,:]?(?:\s+-(?=\s))?")
_ANNOTATION = re.compile(r"@\w*+\\|@[A-Za-z][\w-]*+(?:\(|\s+[^\s{(<]*+[{(<]|\s.*\b(?:array|list|object)[{<])")
_LATER_PRAGMA = re.compile(r"\s@(?:phpstan-|psalm-|phan-|codingStandards|codeCoverage)")
_STRING = re.compile(r'"[^"]*+"')
# WordPress reads these from the comments: the header of a plugin or a theme, and a note that goes into a catalogue.
_WORDPRESS_FIELD = re.compile(r"(?:Plugin|Theme|Template) Name:|[Tt]ranslators:")


def _label_at(text: str) -> tags.Label | None:
    if tag := _VERSIONED_TAG.match(text):
        return tags.Label(tag.end(), "prose")
    if not (tag := _TYPED_TAG.match(text)):
        return (
            tags.Label(len(text), "data") if _ANNOTATION.match(text) and not tags.is_tag(text) else tags.label_at(text)
        )
    type_end = tag.end() if _NO_TYPE.match(text, tag.end()) else _end_of_type(text, tag.end())
    end = name.end() if (name := _NAME.match(text, type_end)) else type_end
    # In WordPress, a brace after the name opens the list of the keys of an array.
    return tags.Label(len(text) if text[end:].strip() == "{" else end, "prose")


def _end_of_type(text: str, start: int) -> int:
    depth = 0
    for piece in _TYPE_PIECE.finditer(text, start):
        if piece[0].isspace() and depth <= 0:
            return piece.start()
        depth += (piece[0] in "<{([") - (piece[0] in ">})]")
    return len(text)


def _refine(_source: str, comments: list[frames.Comment]) -> Iterator[frames.Comment]:
    for comment in comments:
        fields = (index for index, line in enumerate(comment.lines) if _WORDPRESS_FIELD.match(line.text))
        yield comment.with_verbatim([*_structures(comment.lines), *comment.lines[next(fields, len(comment.lines)) :]])


def _structures(lines: Sequence[Line]) -> Iterator[Line]:
    """The annotations and the types that take more than one line."""
    depth = 0
    for line in lines:
        if depth > 0 and not _TYPED_TAG.match(line.text):
            depth += _depth_of(line.text)
        elif _ANNOTATION.match(line.text) and (label := _label_at(line.text)) and label.length == len(line.text):
            depth = _depth_of(line.text)
        else:
            depth = 0
            continue
        yield line


def _depth_of(text: str) -> int:
    bare = _STRING.sub("", text).replace("=>", "").replace("->", "")
    return sum(map(bare.count, "({<")) - sum(map(bare.count, ")}>"))


DIALECT = Dialect(
    markup=markup_with(
        rf"(?P<atom20>(?:&?\$\w++|(?<![\w\\])\w*+(?:\\[A-Za-z_]\w*+)++)"
        rf"(?:(?:\??->|::\$?)\w++|{ARGUMENTS}|\[[^\[\]]{{0,80}}+\])*+)"
    ),
    pragma=re.compile(
        r"@?(?:phpcs|phpstan|psalm|phan|mago)[:-]|@(?:codingStandards|codeCoverage|infection-)\w|PHPCS:|WPCS:"
        r"|no ?break$"
    ),
    code=re.compile(r"<\?(?:php|=)|(?:echo|print|throw new|(?:require|include)(?:_once)?) [^a-z].*;$|\$\w+->.*[;(,]$"),
    label_at=_label_at,
    end_of_prose=lambda text: pragma.start() if (pragma := _LATER_PRAGMA.search(text)) else len(text),
    refine=_refine,
)
