"""Does what the edit tool of a host will do, and keeps the places of the new text."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from plainly.gates.events import Replacement
from plainly.oracle.source import LINE_END, Span, with_plain_line_ends

# Hosts match the old text in spite of these differences. Each character stays one character.
_LOOKALIKES = {
    "-": "‐‑‒–—―−",
    "'": "‘’‚‛",
    '"': "“”„‟",
    " ": "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2002, 0x200B))),
}
TO_ASCII = str.maketrans({other: plain for plain, others in _LOOKALIKES.items() for other in others})


class Edited(NamedTuple):
    text: str
    places: list[list[Span]]  # For each replacement, where its new text stands.


def apply_replacements(before: str, replacements: Sequence[Replacement]) -> Edited | None:
    """None if an old text is absent, or if two of them overlap."""
    before = with_plain_line_ends(before).text
    found = [_find(before, LINE_END.sub("\n", one.old), one.everywhere) for one in replacements]
    if not all(found):  # Some hosts also ignore the spaces at the end of a line.
        before = _trimmed(before)
        found = [_find(before, _trimmed(one.old), one.everywhere) for one in replacements]
    matches = sorted((span, index) for index, spans in enumerate(found) for span in spans)
    if not all(found) or any(first.overlaps(second) for (first, _), (second, _) in pairwise(matches)):
        return None
    places: list[list[Span]] = [[] for _ in replacements]
    pieces, position, growth = [], 0, 0
    for (start, end), index in matches:
        new = replacements[index].new
        pieces += [before[position:start], new]
        places[index].append(Span(start + growth, start + growth + len(new)))
        position, growth = end, growth + len(new) - (end - start)
    return Edited("".join(pieces) + before[position:], places)


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip(" \t") for line in LINE_END.split(text))


def _find(text: str, old: str, everywhere: bool) -> list[Span]:
    if not old:  # That is how an edit tool makes a new file.
        return [] if text.strip() else [Span(0, len(text))]
    if old not in text:
        text, old = text.translate(TO_ASCII), old.translate(TO_ASCII)
    spans = [Span(*match.span()) for match in re.finditer(re.escape(old), text)]
    return spans if everywhere else spans[:1]


def changed_lines(before: str, after: str) -> Span:
    """The stretch of `after` from its first changed line to its last."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    head = _same_lines(old, new)
    tail = _same_lines(old[len(head) :][::-1], new[len(head) :][::-1])
    return Span(sum(map(len, head)), len(after) - sum(map(len, tail)))


def _same_lines(old: list[str], new: list[str]) -> list[str]:
    pairs = zip(old, new, strict=False)
    return [line for _, line in takewhile(lambda pair: pair[0].rstrip() == pair[1].rstrip(), pairs)]
