"""Finds the exact place of each alert. Vale searches the source for the words of a match, and can miss them."""

import re
from collections.abc import Iterator, Sequence

from plainly.oracle.document import Document
from plainly.oracle.literals import PLAIN_QUOTES
from plainly.oracle.prose import ATOM
from plainly.oracle.source import Span
from plainly.oracle.vale.program import Alert

_REACH = 10_000
_MASKED_CODE = re.compile(r"(?:\\\*)+")  # Vale puts a star for each character, and `re.escape` a backslash before it.


def places_of(alerts: Sequence[Alert], document: Document) -> Iterator[tuple[Span, bool]]:
    """The second value is False if the words of the match are not there."""
    claims = [claimed_place(alert, document) for alert in alerts]
    taken = {(alert.check, span.start) for alert, span in zip(alerts, claims, strict=True)}
    for alert, span in zip(alerts, claims, strict=True):
        is_there = bool(alert.match) and document.source.startswith(alert.match, span.start)
        claim = Span(span.start, span.start + len(alert.match)) if is_there else span
        if not (is_there and _is_shown(claim, document)):
            line = document.lines.span(document.lines.position(span.start)[0])
            # Vale finds the words first in a link target or a tag, also if the real ones are in a later paragraph.
            is_in_markup = is_there and document.outline.touching(Span(0, claim.end))  # Not in the front matter.
            found = _in_prose(alert.match, document, Span(line.start, line.end + _REACH * bool(is_in_markup)))
            if free := [one for one in found if one.start == span.start or (alert.check, one.start) not in taken]:
                claim, is_there = min(free, key=lambda one: abs(one.start - span.start)), True
                taken.add((alert.check, claim.start))
        yield claim, is_there


def claimed_place(alert: Alert, document: Document) -> Span:
    line = document.lines.span(min(max(alert.line, 1), len(document.lines)))
    start = min(line.start + max(alert.span[0], 1) - 1, line.end)
    return Span(start, max(min(line.start + alert.span[1], line.end), start))


def _is_shown(span: Span, document: Document) -> bool:
    """Whether a reader sees these characters, also as a part of a path or of code."""
    for block in document.outline.blocks_at(span):
        if (index := block.prose.index_at(span.start + 1) - 1) >= 0 and block.prose.ends[index] > span.start:
            return True
    return False


def _in_prose(words: str, document: Document, near: Span) -> Iterator[Span]:
    """Markup, an entity or the start of a new line can stand inside the words."""
    pattern = r"\s+".join(map(re.escape, words.translate(PLAIN_QUOTES).split()))
    pattern = _MASKED_CODE.sub(lambda stars: f"(?:{ATOM}|{stars[0]})", pattern)
    for block in document.outline.blocks_at(near) if pattern else ():
        matches = re.finditer(rf"(?:(?<!\w)|(?!\w)){pattern}(?:(?<!\w)|(?!\w))", block.prose.text)
        yield from (block.prose.span(*match.span()) for match in matches)
