"""Vue and Svelte: the comments of the markup and of the scripts. A style block is data, as a CSS file is."""

import re
from collections.abc import Iterator

from pygments.lexer import RegexLexer, include
from pygments.token import Comment, Other, String, Text

from plainly.oracle.markup.comments import frames, tags
from plainly.oracle.markup.comments.dialect import Dialect
from plainly.oracle.markup.comments.markdown_docs import markdown_structure
from plainly.oracle.markup.comments.syntax_trees import script_comments
from plainly.oracle.source import Span

_ATTRIBUTES = r"""(?=[\s/>])(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+(?:>|\Z)"""
_SCRIPT = re.compile(rf"(<script{_ATTRIBUTES})(?:(?<=/>)|(.*?)(?:</script|\Z))", re.DOTALL)
_RAW_ELEMENT = rf"<({{}}){_ATTRIBUTES}(?:(?<=/>)|.*?(?:</\1(?![\w-])|\Z))"
_LANGUAGE = re.compile(r"""\s(?:lang|type)\s*=\s*["']?(?:text/)?([^\s"'>]*)""")
_TYPESCRIPT, _JAVASCRIPT = ("ts", "typescript"), ("js", "jsx", "tsx", "javascript", "module", "babel")


class _VueLexer(RegexLexer):
    flags = re.DOTALL
    tokens = {  # noqa: RUF012
        "root": [
            include("comment"),
            (_SCRIPT.pattern, Other),
            (rf"""<template(?![^<>]*\slang=["']?+(?!html)){_ATTRIBUTES}(?<!/>)""", Text, "template"),
            (_RAW_ELEMENT.format(r"[A-Za-z][\w-]*+"), String),
            (r"[^<]++|<", Text),
        ],
        "template": [
            include("comment"),
            (r"\{\{.*?(?:\}\}|\Z)", String),
            (_RAW_ELEMENT.format("script|style|textarea|title"), String),
            (rf"<template{_ATTRIBUTES}(?<!/>)", Text, "#push"),
            (r"</template\s*+>", Text, "#pop"),
            (rf"<[A-Za-z][\w.:-]*+{_ATTRIBUTES}|[^<{{]++|.", Text),
        ],
        "comment": [(r"<!(?=--).*?(?:-->|\Z)", Comment)],
    }


class _SvelteLexer(RegexLexer):
    flags = re.DOTALL
    tokens = {  # noqa: RUF012
        "root": [
            (r"<!--.*?(?:-->|\Z)", Comment),
            (_SCRIPT.pattern, Other),
            (_RAW_ELEMENT.format("style"), String),
            (r"<textarea(?=[\s/>])(?:(?:[^<>{]++|\{[^{}]*+\})*+(?<=/)>|.*?(?:</textarea|\Z))|\{/\w++\}", String),
            (r"<[A-Za-z]", Text, "tag"),
            include("text"),
        ],
        "tag": [
            (r">", Text, "#pop"),
            (r"(?<=\s)(?://[^\n]*+|/\*.*?(?:\*/|\Z))", Text),
            *((quote, String, quote) for quote in "\"'"),
            include("text"),
        ],
        **{quote: [(quote, String, "#pop"), include("text")] for quote in "\"'"},
        "text": [(r"\{", Text, "expression"), (r"[^<>{\"'/]++|.", Text)],
        "expression": [
            (r"\{", Text, "#push"),
            (r"\}", Text, "#pop"),
            (r"`", String, "template"),
            (r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?""", String),
            # A slash starts a regular expression only where no value stands before it.
            (r"(?:[(,=:!&|?;>\[]|if|return)\s*+/(?![/*])(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*+\]?)*+/?", String),
            (r"\w++|\s++|.", Text),
        ],
        "template": [(r"`", String, "#pop"), (r"\$\{", Text, "expression"), (r"[^`\\$]++|\\?.", String)],
    }


def comments_of(text: str, path: str) -> Iterator[Span]:
    lexer = _SvelteLexer() if path.lower().endswith(".svelte") else _VueLexer()
    for start, kind, value in lexer.get_tokens_unprocessed(text):
        if kind is Comment:
            yield Span(start, start + len(value))
        elif kind is Other and (script := _SCRIPT.match(text, start)) and script[2]:
            language = named[1] if (named := _LANGUAGE.search(script[1])) else "js"
            if language in (*_TYPESCRIPT, *_JAVASCRIPT):
                for span in script_comments(script[2], path, with_jsx=language in _JAVASCRIPT):
                    yield Span(script.start(2) + span.start, script.start(2) + span.end)


_DOC_TAG = re.compile(r"@(?:component|slot)\b(?:\s+\{.*)?|@prop\s+\S+ ?=.*")
_SWITCH = re.compile(r"(?:svelte|eslint|prettier|markuplint)-\w|\[if |#include ")
_MARKUP = re.compile(r"</?[A-Za-z][\w.:-]*+(?:[\s>/]|$)|\{[{#:/@]|[:@]?[\w.:|-]++=[{\"]")


def _label_at(text: str) -> tags.Label | None:
    return tags.Label(tag.end(), "prose") if (tag := _DOC_TAG.match(text)) else tags.label_at(text)


def _refine(source: str, comments: list[frames.Comment]) -> Iterator[frames.Comment]:
    """In markup that is commented out, the text between the tags is no comment."""
    for comment in comments:
        lines = comment.lines
        if not source.startswith("<!--", comment.span.start):
            yield comment
        elif any(line.text.startswith("@component") for line in lines):
            yield comment.with_verbatim(markdown_structure(lines))
        else:
            starts = (index for index, line in enumerate(lines) if _MARKUP.match(line.text) or _SWITCH.match(line.text))
            yield comment.with_verbatim(lines[next(starts, len(lines)) :])


DIALECT = Dialect(
    pragma=re.compile(r"svelte-ignore\b"),
    live=re.compile(r"--!>|</?(?:script|style)"),  # Browsers and preprocessors act on these.
    label_at=_label_at,
    refine=_refine,
)
