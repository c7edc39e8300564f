"""The labels of doc comments: tags, fields and the entries of sections. The text after a label is prose."""

import re
from typing import Literal, NamedTuple

from plainly.oracle.markup.rst.directives import DIRECTIVE, content_of, field_at

Section = Literal["names", "values", "text", "data"]
"""A section describes names, describes a value that has a type, holds free text, or holds no prose."""

_TAG = re.compile(r"[@\\](?P<name>[A-Za-z][\w-]+)(?:\[[\w, ]+\])?(?::|(?=[\s{]|$))")
_TYPE = r"\s*(?:\{(?!@)(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}|(?<=\s)\[[A-Z#:tfn][^\[\]=]*+\](?=\s+[^\s-]|$))?"
_SEPARATOR = r"(?:\s*(?:--?|[–—:])(?=\s|$))?"
_AFTER_PLAIN_TAG = re.compile(_TYPE + _SEPARATOR)
_AFTER_NAMING_TAG = re.compile(rf"{_TYPE}\s*(?:\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|[^\s{{]+)?{_TYPE}{_SEPARATOR}")
_AFTER_THROWS_TAG = re.compile(
    rf"(?:\s*(?!(?:If|When|An?|The|On|In)\b)[A-Z`][\w.:`]*+|\s*\w+(?:\.|::)[\w.:]++)?{_TYPE}{_SEPARATOR}"
)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NAMING_TAGS = _names(
    "param arg argument tparam typeparam template property prop typedef callback retval option yieldparam var attr"
)
_THROWS_TAGS = _names("throws throw exception raise raises")
_TEXT_TAGS = _names(
    "return returns result yield yields yieldreturn brief short details description desc summary remarks remark note "
    "warning attention deprecated todo bug pre post invariant file fileoverview overview classdesc apinote implnote "
    "implspec privateremarks internal experimental beta alpha discussion abstract constructor receiver important"
)
_BLOCK_TAGS = _names("example examples usage sample snippet")

_SECTIONS: dict[Section, str] = {
    "names": "args,arguments,parameters,params,keyword args,keyword arguments,kwargs,other parameters,attributes,"
    "raises,warns,methods,receives,type parameters,fields,options",
    "values": "returns,return,yields,yield",
    "text": "note,notes,warning,warnings,todo,caution,attention,important,tip,hint,danger,description,deprecated",
    "data": "see also,references,synopsis",
}
_SECTION_BY_TITLE = {title: section for section, titles in _SECTIONS.items() for title in titles.split(",")}
_ENTRY = re.compile(
    r"[`*\\]{0,4}[\w.]++`{0,2}(?:, \*{0,2}\w++)*+ ?(?:\((?:[^()]|\([^()]*+\))*+\))? ?(?::| --?)(?=\s|$)"
)
_TYPED_VALUE = re.compile(r"[\w.`]++(?:\[[^:]*\])?(?: (?:or|of|\|) [\w.\[\]]++)*+:(?=\s|$)")
_DASHED_ENTRY = re.compile(r"[\w.*]++ +--(?=\s)")
_NOTE = re.compile(r"(?:TODO|FIXME|XXX|HACK|NOTE|BUG|SAFETY|WARNING)(?:\([^()]*+\):?|:)(?=\s|$)")


class Label(NamedTuple):
    length: int
    holds: Literal["prose", "data", "block"]  # Data ends with its paragraph, and a block at the next tag.


def is_tag(text: str) -> bool:
    return bool(_TAG.match(text))


def section_of(title: str) -> Section | None:
    return _SECTION_BY_TITLE.get(title.lower())


def label_at(text: str) -> Label | None:
    if tag := _TAG.match(text):
        return _tag_label(text, tag)
    if directive := DIRECTIVE.match(text):
        content = content_of(directive["name"])
        if content == "versioned text":
            return Label(directive.end() + len(text[directive.end() :].partition(" ")[0]), "prose")
        return Label(
            directive.end() if content == "text" else len(text), "prose" if content in ("text", "body") else "data"
        )
    if field := field_at(text):
        return Label(field.length, "prose" if field.is_prose else "data")
    marker = _NOTE.match(text) or _DASHED_ENTRY.match(text)
    return Label(marker.end(), "prose") if marker else None


def entry_at(text: str, section: Section) -> Label | None:
    """The name and type that start an entry in a docstring of the Google style."""
    entry = {"names": _ENTRY, "values": _TYPED_VALUE}[section].match(text) if section in ("names", "values") else None
    return Label(entry.end(), "prose") if entry else None


def _tag_label(text: str, tag: re.Match[str]) -> Label:
    name = tag["name"].lower()
    if name in _BLOCK_TAGS:
        return Label(len(text), "block")
    if name in _NAMING_TAGS:
        rest = _AFTER_NAMING_TAG
    elif name in _THROWS_TAGS:
        rest = _AFTER_THROWS_TAG
    elif name in _TEXT_TAGS or tag[0].endswith(":"):  # The Linux kernel writes "@name: text".
        rest = _AFTER_PLAIN_TAG
    else:
        return Label(len(text), "data")
    end = match.end() if (match := rest.match(text, tag.end())) else tag.end()
    has_open_type = re.match(r"\s*\{(?!@)", text[end:])
    return Label(end, "data" if has_open_type else "prose")
