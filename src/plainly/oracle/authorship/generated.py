"""Finds the parts of a page that a program writes between two marker comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plainly.oracle.format import Format
from plainly.oracle.outline import Outline
from plainly.oracle.source import Span

_LINE_COMMENT = re.compile(r"(?<![^\r\n\ufeff])[ \t]*+(?:#++|//++|/\*++)([^\r\n]*)")
_LONGEST_MARKER = 200
_NAME_WORD = re.compile(r"[a-z\d]+")
_STARTS = frozenset({"start", "starts", "begin", "begins", "beginning"})
_ENDS = frozenset({"end", "ends", "stop", "off"})
_FILLERS = frozenset({"of", "the", "here", "on"})
_SAYS_GENERATED = re.compile(
    r"generated|autogen|auto[- _]?(?:updated?|insert|doc)|do(?: not|n't) (?:edit|modify)", re.I
)
_TOOL = re.compile(
    r"(?i:(?<![a-z])(?:toc|doctoc|markdowntoc|tf_docs|docs hook|munge|automd|cargo-(?:rdme|sync-readme)|action-docs"
    r"|mdsh|embedme|sponsors|contributors|table of contents)(?![a-z]))|^START_SECTION:|^[A-Z][A-Z_-]+:START\b"
)
_TO_THE_END = re.compile(r"\b(?:below|after|past) this (?:line|point)|\b(?:everything|all|content) below\b", re.I)
# These tools have markers in a form of their own: cog, github-markdown-toc, markdown-toc and oclif.
_OWN_OPENER = re.compile(r"\[\[\[(?=cog|fill)|t(?=s$)|(?:toc|usage|commands)$")
_OWN_CLOSER = re.compile(r"\[\[\[(?=end\]\]\])|t(?=e$)|(?:toc|usage|commands)(?=stop$)")


class _Marker(NamedTuple):
    span: Span
    text: str
    name: str  # Only its first word, because the two markers of a pair often differ after that.
    starts: bool
    ends: bool


def generated_parts(source: str, file_format: Format, outline: Outline) -> Iterator[Span]:
    """A pair of markers alone proves nothing, because it can also set off text that another page includes."""
    in_code = file_format.is_code
    comments = [Span(*line.span(1)) for line in _LINE_COMMENT.finditer(source)] if in_code else outline.comments
    markers = [_marker(source, comment) for comment in sorted(comments)]
    opened: dict[str, _Marker] = {}
    for marker, following in zip(markers, [*markers[1:], None], strict=False):
        opener = opened.get(marker.name)
        if opener and (marker.ends or (not opener.starts and opener.text.startswith(marker.text))):
            yield Span(opened.pop(marker.name).span.start, marker.span.end)
        elif marker.ends or (in_code and not marker.starts):
            continue
        elif _SAYS_GENERATED.search(marker.text) and _TO_THE_END.search(marker.text) and not (opened or marker.starts):
            yield Span(marker.span.start, len(source))
        elif _is_for_a_generator(marker, following, source):
            opened[marker.name] = marker


def _marker(source: str, comment: Span) -> _Marker:
    text = source[comment.start : min(comment.end, comment.start + _LONGEST_MARKER)].strip(" \t\r\n-=*")
    if own := _OWN_OPENER.match(text) or _OWN_CLOSER.match(text):
        return _Marker(comment, text, own[0], own.re is _OWN_OPENER, own.re is _OWN_CLOSER)
    found = _NAME_WORD.findall(text.lower())
    edges = {*found[:4], *found[-1:]}
    name = next((word for word in found if word not in _STARTS | _ENDS | _FILLERS), "")
    starts = bool(edges & _STARTS)
    return _Marker(comment, text, name, starts, not starts and (bool(edges & _ENDS) or text.startswith("/")))


def _is_for_a_generator(marker: _Marker, following: _Marker | None, source: str) -> bool:
    if _OWN_OPENER.match(marker.text) or _SAYS_GENERATED.search(marker.text) or _TOOL.search(marker.text):
        return True
    if following is None or not marker.starts or not _SAYS_GENERATED.search(following.text):
        return False
    return not any(map(str.isalnum, source[marker.span.end : following.span.start]))
