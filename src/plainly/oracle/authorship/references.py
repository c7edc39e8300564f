"""Finds the words that a link or the code depends on."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath
from urllib.parse import unquote

from plainly.oracle.format import Format
from plainly.oracle.outline import Block
from plainly.oracle.source import LINE_END, Span

_DEFINITION = re.compile(r"\[([^\[\]]{1,200})\]:(?=\s)")
_BRACKETS = re.compile(r"\[([^\[\]]{1,200})\](?!\(|\[[^\]])")
_RST_REFERENCE = re.compile(
    r"`([^`<>]{1,200})`_(?!_)|<([^`<>]{1,200})_>`|_[^:\s][^:\r\n]{0,200}: +`?([^`\r\n]{1,200})_\b"
)
_RST_ROLE = re.compile(r":(?:ref|term):`(?:[^`<>]{0,200}<)?([^`<>]{1,200})>?`")
_FRAGMENT = re.compile(r"#([^\s#()\[\]<>\"']{1,200})|\[\[[^\[\]#]{0,200}#([^\[\]|]{1,200})")
_CROSS_REFERENCE = re.compile(r"(?:<<|\bxref:)(?:([^\s#<>,\[]{0,200})#)?([^#<>,\[\]\r\n]{1,200}+)(?=,|>>|\[)")
_OWN_ID = re.compile(r"\{:? ?#[\w-]+[^{}]*\}")
_NAME = re.compile(r"\w+(?= [a-z]+s\b)")
_DECLARATION = re.compile(r"\b(?:func(?: \([^()]{0,80}\))?|type|class|struct|def|fn|function|const|var) (\w+)")
_LONGEST_LINE = 200
_NOT_IN_AN_ANCHOR = re.compile(r"[^\w\s-]|(?<![^\W_])_+|_+(?![^\W_])")
_NOT_IN_A_KEY = re.compile(r"[\W_]+")


def key_of(words: str) -> str:
    """Each site makes an anchor from a heading in its own way, but they all keep the letters and the digits."""
    return _NOT_IN_A_KEY.sub("", words.casefold())


def anchor_of(words: str) -> str:
    """What two texts of a heading share if each site gives them one anchor. Case and most marks do not count."""
    return " ".join(_NOT_IN_AN_ANCHOR.sub("", words.casefold()).split())


def has_own_anchor(block: Block, source: str, file_format: Format) -> bool:
    """Whether a link to this heading does not depend on its words."""
    before, start = file_format.before_own_anchor, block.span.start
    if before and re.compile(before).search(source, max(start - _LONGEST_LINE, 0), start):
        return True
    return not file_format.has_heading_anchors or bool(_OWN_ID.search(source, *block.span))


class References:
    def __init__(self, source: str, file_format: Format) -> None:
        self._source = source
        self._format = file_format

    def targets_in(self, block: Block) -> Iterator[Span]:
        """The stretches of a block that must keep their words, because another place in the file repeats them."""
        source = self._source
        if block.role == "heading" and block.span.of(source) in self._cross_references:
            yield block.span  # AsciiDoc finds a title by its words, also if it has an id.
        elif block.role == "heading" and not has_own_anchor(block, source, self._format):
            key = key_of(block.span.of(source))
            if key in self._anchors or key in self._rst_names or key in self._labels:
                yield block.span
        if block.home != "page":
            yield from self._repeated_in_code(block)
        if self._labels:
            brackets = _BRACKETS.finditer(source, *block.span)
            yield from (Span(*match.span()) for match in brackets if key_of(match[1]) in self._labels)
        for mark in block.marks:
            names_a_target = mark.kind == "link" and mark.closer.of(source).endswith("`_")
            if names_a_target and key_of(source[mark.opener.end : mark.closer.start]) in self._rst_names:
                yield mark.span

    def _repeated_in_code(self, block: Block) -> Iterator[Span]:
        """The name that opens a doc comment, or a comment that shows the string of its own line."""
        source, (start, end) = self._source, block.span
        if (name := _NAME.match(source, start, end)) and name[0] in self._declared:
            yield Span(*name.span())
        if block.span.of(source) in LINE_END.split(source[max(start - _LONGEST_LINE, 0) : start])[-1]:
            yield block.span

    @cached_property
    def _declared(self) -> set[str]:
        return set(_DECLARATION.findall(self._source))

    @cached_property
    def _labels(self) -> set[str]:
        return {key_of(label) for label in _DEFINITION.findall(self._source)}

    @cached_property
    def _rst_names(self) -> set[str]:
        names = (key_of("".join(groups)) for groups in _RST_REFERENCE.findall(self._source))
        return {*names, *(key_of(name.rpartition(":")[2]) for name in _RST_ROLE.findall(self._source))}

    @cached_property
    def _anchors(self) -> set[str]:
        fragments = (unquote("".join(groups)) for groups in _FRAGMENT.findall(self._source))
        return set(map(key_of, [*fragments, *self._cross_references]))

    @cached_property
    def _cross_references(self) -> set[str]:
        return {name for _, name in _CROSS_REFERENCE.findall(self._source)}


def links_within(source: str, path: str) -> Iterator[Span]:
    """The name in each link that points to a place in the same page."""
    page = rf"(?:(?:\./)?{re.escape(PurePath(path).stem)}(?:\.\w+)?)?"
    fragment = rf"(?:\]\(<?|\]: +<?|\b(?:href|to)=[\"']|\w <){page}#([^\s#()\[\]<>\"']+)|\[\[#([^\[\]|]+)"
    one_word = r"(?<![^\s(])([A-Z][^\W_]*)_(?![^\s.,;:)])"
    links = re.finditer("|".join([fragment, _RST_REFERENCE.pattern, _RST_ROLE.pattern, one_word]), source)
    yield from (Span(*link.span(link.lastindex or 0)) for link in links)
    for link in _CROSS_REFERENCE.finditer(source):
        if re.fullmatch(page, link[1] or ""):
            yield Span(*link.span(2))
