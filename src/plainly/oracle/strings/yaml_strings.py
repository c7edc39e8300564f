"""Finds the strings of a YAML text. It only parses, so no tag runs and no alias grows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from plainly.limits import MAX_NESTING
from plainly.oracle.source import BOM, LINE_END, Span
from plainly.oracle.strings.spelling import Style
from plainly.oracle.strings.string_map import String
from plainly.oracle.strings.syntax import KeyPath, broken_at, too_deep_at

_STYLES: dict[str | None, Style] = {'"': "double", "'": "single", ">": "folded", "|": "literal"}
# The parser refuses these or takes them for line ends. To the tools for OpenAPI, they are text.
_TEXT_TO_OTHERS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]|(?<=\\u)[dD](?=[89a-fA-F])"
)
_ANCHOR = re.compile(r"&\S*+(?:\s++#[^\r\n]*+)*+\s*+")
_MARGIN = re.compile(r"(?:\A|[\r\n])( *+)[ \t]*+\S")
_RESOLVER: Any = yaml.resolver.Resolver()


@dataclass
class _Collection:
    is_flow: bool
    key: str | int | None  # Of the next value. None in a mapping that waits for a key.

    def advance(self, node: yaml.Event) -> None:
        if self.key is None:
            self.key = node.value if isinstance(node, yaml.ScalarEvent) else ""
        else:
            self.key = self.key + 1 if isinstance(self.key, int) else None


def yaml_strings(source: str, path: str, is_prose: Callable[[KeyPath], bool]) -> list[String]:
    text = _TEXT_TO_OTHERS.sub("0", "\n" + source[1:] if source.startswith(BOM) else source)
    found: list[tuple[str | None, String]] = []
    in_data: set[str | None] = set()  # The anchors of values that also stand where a change is no edit of prose.
    try:
        for keys, event, in_flow in _values(text, source, path):
            if not isinstance(event, yaml.ScalarEvent):
                in_data |= set() if is_prose(keys) else {event.anchor}
            elif is_prose(keys) and _is_text(event) and (string := _string(text, event, in_flow)):
                found.append((event.anchor, string._replace(keys=keys)))
    except yaml.MarkedYAMLError as error:
        # A quote or a bracket that never closes is at fault where it opens.
        mark = error.problem_mark
        mark = error.context_mark if error.context_mark and (not mark or mark.index >= len(text.rstrip())) else mark
        raise broken_at(source, mark.index if mark else 0, path, f"this is not valid YAML ({error.problem})") from error
    return [string for anchor, string in found if anchor not in in_data]


def _values(text: str, source: str, path: str) -> Iterator[tuple[KeyPath, yaml.NodeEvent, bool]]:
    above: list[_Collection] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            if len(above) == MAX_NESTING:
                raise too_deep_at(source, _extent(event).start, path)
            above.append(_Collection(bool(event.flow_style), None if isinstance(event, yaml.MappingStartEvent) else 0))
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            above.pop()
        if above and isinstance(event, yaml.NodeEvent) and above[-1].key is not None:
            keys = tuple(one.key for one in above if one.key is not None)
            if len(keys) == len(above):  # A key can be a collection too.
                yield keys, event, above[-1].is_flow
        if above:
            above[-1].advance(event)


def _extent(event: yaml.Event) -> Span:
    assert event.start_mark and event.end_mark
    return Span(event.start_mark.index, event.end_mark.index)


def _is_text(event: yaml.ScalarEvent) -> bool:
    """A tag such as `!include` gives its value another job. So does a plain word such as `yes`."""
    tag = _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit)
    return not event.tag and tag == _RESOLVER.DEFAULT_SCALAR_TAG and bool(event.value.strip())


def _string(text: str, event: yaml.ScalarEvent, in_flow: bool) -> String | None:
    start, end = _extent(event)
    if anchor := _ANCHOR.match(text, start):
        start = anchor.end()
    style = _STYLES.get(event.style, "flow" if in_flow else "plain")
    margin = _MARGIN.search(text, line_end.start(), end) if (line_end := LINE_END.search(text, start, end)) else None
    if style not in ("folded", "literal"):
        quotes = style in ("double", "single")
        return String(Span(start + quotes, end - quotes), style, len(margin[1]) if margin else 0)
    if not margin or not (own_margin := _MARGIN.search(event.value)):
        return None
    # With a digit after the indicator, the value itself can start with spaces.
    indent = len(margin[1]) - len(own_margin[1])
    return String(Span(margin.start(1) + indent, start + len(text[start:end].rstrip())), style, indent)
