"""Directives in comments that turn rules off for a line, a block or a file."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from plainly.oracle.source import Span
from plainly.settings.vale import VALE_RULE

if TYPE_CHECKING:
    from plainly.oracle.document import Document

DIRECTIVE = re.compile(
    r"(?<![\w`\"'-])(?P<name>(?:plainly|ste)-(?:disable|enable)[\w-]*)"
    rf"(?P<rules>(?:[ \t,]+(?=\w)(?:{VALE_RULE.pattern}|[\w-]+))*)",
)
NAMES = (
    "plainly-disable-next-line",
    "plainly-disable",
    "plainly-enable",
    "plainly-disable-file",
    "ste-disable-next-line",
)
_LEADING_DIRECTIVE = re.compile(rf"^[ \t*#/!]*{DIRECTIVE.pattern}", re.MULTILINE)


class Directive(NamedTuple):
    name: str
    rules: tuple[str, ...]  # As written. A reason can follow them, after " -- ".
    span: Span


def is_directive(comment_line: str) -> bool:
    """A format keeps such a line out of the prose."""
    return bool(_LEADING_DIRECTIVE.match(comment_line))


def find_directives(source: str, comments: Iterable[Span]) -> Iterator[Directive]:
    for comment in sorted(comments):
        for match in _LEADING_DIRECTIVE.finditer(comment.of(source)):
            span = Span(comment.start + match.start("name"), comment.start + match.end())
            yield Directive(match["name"], tuple(match["rules"].replace(",", " ").split()), span)


def _next_lines(document: "Document", line: int) -> Sequence[int]:
    """The next one with text. If that only opens a block, as `description: |` does, those of the block too."""
    lines, outline = document.lines, document.outline
    while line < len(lines) and not lines.span(line).of(document.source).strip():  # A formatter adds blank lines.
        line += 1
    is_opener = line < len(lines) and not outline.touching(lines.span(line))
    opened = outline.blocks_at(lines.span(line + 1)) if is_opener else []
    return range(line, lines.position(opened[0].span.end)[0] + 1) if opened else [line]


class Suppressions:
    """Says whether a directive covers the place where a finding starts."""

    def __init__(self, document: "Document", rule_ids: Mapping[str, str]) -> None:
        """`rule_ids` maps each rule name and alias to its id."""
        self._whole_file: set[str] = set()
        self._on_line: set[tuple[str, int]] = set()
        self._switches: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
        for name, names, span in document.directives:
            rules = {rule_ids.get(rule, rule) for rule in names}
            if name == "plainly-disable-file":
                self._whole_file |= rules
            elif name in ("plainly-disable", "plainly-enable"):
                turns_off = name == "plainly-disable"
                for rule in rules if names or turns_off else list(self._switches):
                    self._switches[rule].append((span.end, turns_off))
            elif name in NAMES:
                below = document.lines.position(span.end)[0] + 1
                # The ste form promises the next physical line.
                lines = _next_lines(document, below) if name.startswith("plainly") else [below]
                self._on_line |= {(rule, line) for line in lines for rule in rules}

    def covers(self, rule: str, offset: int, line: int) -> bool:
        switches = self._switches.get(rule, [])
        passed = bisect_right(switches, offset, key=lambda switch: switch[0])
        return rule in self._whole_file or (rule, line) in self._on_line or (passed > 0 and switches[passed - 1][1])
