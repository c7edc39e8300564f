"""Reads the markup that HTML and Markdown share: tags, comments, entities, template tags and JSX expressions."""

import re
from html import unescape
from html.entities import html5

from plainly.limits import MAX_NESTING
from plainly.oracle.markup import elements
from plainly.oracle.markup.inline_markup import Kind, Lookahead, Markup
from plainly.oracle.source import Span

_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|(?P<name>[a-zA-Z]\w{1,31};))")
_TAG_START = re.compile(r"<(?P<slash>/?)(?P<name>[a-zA-Z][\w.:-]*+(?=[\s/>{])|(?=>))")
_ATTRIBUTES = re.compile(
    r"""(?:=\s*+(?:"(?:\{[{%][^{}]*+\}\}?|[^"])*+"|'[^']*+'|[^\s<>"'{]*+)|[\s\w:./@#*|()\[\]-]++)*+"""
)
_REST_OF_FAULTY_TAG = re.compile(r"\s[^<>=]*+=[^<>]*+>")
_SCRIPT_TOKEN = re.compile(
    r"""[{}]|(?<![\w\\])(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')|(?<!\\)`(?:\\[\s\S]|[^`\\])*+`|/\*|(?<!\S)//.*"""
)
_DECLARATION = re.compile(r"<(?:!(?!\[CDATA)[a-zA-Z\[]|\?xml\b)[^<>]*+>")
STRAY_OPENER = re.compile(r"<[a-zA-Z/!?%]|\{[{%]")
STRAY_JSX_OPENER = re.compile(r"<\S|\{")
_SCRIPT_COMMENT = re.compile(r"\{\s*/\*")

# Each opener, with a pattern for its closer. The longer of two like openers comes first.
_COMMENTS = {"<!--": "-->", "<%#": "%>", "{{!--": r"--\}\}", "{{/*": r"\*/\}\}", "{{!": r"\}\}", "{#": r"#\}"}
_TEMPLATES = {"<![CDATA[": r"\]\]>", "<?": r"\?>", "<%": "%>", "{{": r"\}\}+", "{%": r"%\}", "{!": r"!\}"}
_OPENER = re.compile("|".join(map(re.escape, [*_COMMENTS, *_TEMPLATES])))
_LIQUID_CODE = re.compile(
    r"\{%-?\s*(highlight|raw|comment|verbatim|code|codeblock|mermaid|katex|math|schema|javascript|stylesheet)\b"
)
_HUGO_CODE = re.compile(
    r"\{\{[<%]\s*(highlight|code|code-toggle|codeblock|comment|mermaid|katex|math|raw|tab(?=\s[^{}]*lang=))"
    r"(?![\w-]|[^{}]*/[>%]\}\})"
)
_CONTROL = re.compile(
    r"\{%(?!-?\s*(?:link|post_url|url|cite|trans(?:late)?\s+[\"']))|<%(?![=-])|\{\{-?\s*(?:[#/^]|(?:if|else|end|range|with)\b)"
)
_SHORTCODE = re.compile(r"\{\{[<%]\s*(?P<slash>/?)\s*(?P<name>[\w./-]*)")


class Embedded:
    def __init__(self, text: str, *, jsx: bool = False) -> None:
        self._text = text
        self._jsx = jsx
        self._ahead = Lookahead(text)
        self._unbalanced_until = 0

    def at(self, start: int, end: int) -> Markup | None:
        """The markup that starts at `start` and is complete before `end`."""
        first = self._text[start]
        if first == "&":
            return self._entity(start, end)
        if first == "<":
            return self._tag(start, end) or self._declaration(start, end) or self._delimited(start, end)
        if first != "{":
            return None
        if opener := _SCRIPT_COMMENT.match(self._text, start, end):
            return self._comment(Span(*opener.span()), r"\*/\s*\}", end)
        if self._jsx and not self._text.startswith("{%", start):
            return self._expression(start, end)
        return self._delimited(start, end)

    def _entity(self, start: int, end: int) -> Markup | None:
        match = _ENTITY.match(self._text, start, end)
        if match is None or (match["name"] and match["name"] not in html5):
            return None
        return Markup(start, match.end(), "put", unescape(match[0]))

    def _declaration(self, start: int, end: int) -> Markup | None:
        match = _DECLARATION.match(self._text, start, end)
        return Markup(start, match.end(), "code") if match else None

    def _tag(self, start: int, end: int) -> Markup | None:
        match = _TAG_START.match(self._text, start, end)
        if match is None or not (match["name"] or self._jsx):
            return None
        name = match["name"].lower() if match["name"].isupper() and not self._jsx else match["name"]
        tag_end = self._tag_end(match.end(), end)
        if (
            tag_end is None
            and name in elements.KNOWN
            and (rest := _REST_OF_FAULTY_TAG.match(self._text, match.end(), end))
        ):
            tag_end = rest.end()
        if tag_end is None:
            return None
        if name == "br" or name in elements.PICTURES:
            return Markup(start, tag_end, "stop" if name == "br" else "atom")
        kind: Kind = "close" if match["slash"] else "empty" if self._text[tag_end - 2] == "/" else "open"
        if kind == "open" and (name in elements.CODE_BLOCKS or name in elements.CODE_WORDS):
            closer = self._ahead.find(rf"</{name}\s*>", tag_end, end)
            if closer:
                return Markup(start, closer.end, "code" if name in elements.CODE_BLOCKS else "atom")
        return Markup(start, tag_end, kind, name)

    def _tag_end(self, position: int | None, end: int) -> int | None:
        while position is not None and (attributes := _ATTRIBUTES.match(self._text, position, end)):
            position = attributes.end()
            if self._text.startswith(">", position, end):
                return position + 1
            if self._text.startswith("{", position, end):
                position = self._braces_end(position, end)
            else:
                template = self._delimited(position, end)
                position = template.end if template else None
        return None

    def _expression(self, start: int, end: int) -> Markup | None:
        braces_end = self._braces_end(start, end)
        if braces_end is None:
            return None
        is_space = self._text[start + 1 : braces_end - 1] in ('" "', "' '")
        return Markup(start, braces_end, "put", " ") if is_space else Markup(start, braces_end, "atom")

    def _braces_end(self, start: int, end: int) -> int | None:
        if start < self._unbalanced_until:
            return None
        depth, position = 0, start
        while depth <= MAX_NESTING and (token := _SCRIPT_TOKEN.search(self._text, position, end)):
            position = token.end()
            depth += (token[0] == "{") - (token[0] == "}")
            if depth == 0:
                return position
            if token[0] == "/*" and (closer := self._ahead.find(r"\*/", position, end)):
                position = closer.end
        # A new search from each later brace would take quadratic time.
        self._unbalanced_until = end
        return None

    def _comment(self, opener: Span, closer_pattern: str, end: int) -> Markup | None:
        closer = self._ahead.find(closer_pattern, opener.end, end)
        return closer and Markup(opener.start, closer.end, "comment", body=Span(opener.end, closer.start))

    def _delimited(self, start: int, end: int) -> Markup | None:
        opener = _OPENER.match(self._text, start, end)
        if opener is None:
            return None
        if opener[0] in _COMMENTS:
            return self._comment(Span(*opener.span()), _COMMENTS[opener[0]], end)
        closer = self._ahead.find(_TEMPLATES[opener[0]], opener.end(), end)
        return closer and self._template(Span(start, closer.end), end)

    def _template(self, tag: Span, end: int) -> Markup:
        if paired := _LIQUID_CODE.match(self._text, *tag) or _HUGO_CODE.match(self._text, *tag):
            name = paired[1]
            closer = self._ahead.find(
                rf"\{{%-?\s*end{name}\s*-?%\}}|\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}", tag.end, end
            )
            if closer and name == "comment":
                return Markup(tag.start, closer.end, "comment", body=Span(tag.end, closer.start))
            if closer:
                on_one_line = self._text.find("\n", tag.end, closer.start) < 0
                return Markup(tag.start, closer.end, "atom" if on_one_line else "code")
        if shortcode := _SHORTCODE.match(self._text, *tag):
            # A shortcode wraps text or stands for a word, as an element of an unknown type does.
            return Markup(*tag, "close" if shortcode["slash"] else "open", "Shortcode " + shortcode["name"])
        return Markup(*tag, "hidden" if _CONTROL.match(self._text, *tag) else "atom")
