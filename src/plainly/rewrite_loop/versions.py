"""Runs the meaning guard on two versions of a whole document, passage by passage."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from plainly.oracle.document import Document
from plainly.rewrite_loop.guard import Breach, Comparison, compare
from plainly.rewrite_loop.guard.breach import quoted
from plainly.rewrite_loop.layout import LIST_MARKER
from plainly.rewrite_loop.pieces import Piece, pieces_of, share, trigrams

_MARKUP_AT_THE_ENDS = re.compile(r"\A(?:[\s|]|\*/)+|(?<![^\s|])(?:[-*+>#/|]+|\d+[.)])[ \t]*\Z")
_MERGED = 0.4  # How much of a passage must stand in the text next to it, to count as a part of that text.


class Difference(NamedTuple):
    old_line: int | None  # None for new text.
    new_line: int | None  # None for text that is gone.
    comparison: Comparison


_Group = tuple[list[Piece], list[Piece]]


def compare_versions(old: Document, new: Document) -> list[Difference]:
    """One entry for each passage, code block or other piece that changed."""
    before, after = _pieces(old), _pieces(new)
    matcher = SequenceMatcher(None, [one.key for one in before], [one.key for one in after], autojunk=False)
    runs = [(before[a:b], after[c:d]) for change, a, b, c, d in matcher.get_opcodes() if change != "equal"]
    gone, come = (Counter(piece.key for run in runs for piece in run[side]) for side in (0, 1))
    moved = {key for key in gone if gone[key] == come[key]}
    places = {piece.key: piece for _, pieces in runs for piece in pieces}
    found = []
    for olds, news in runs:
        found += [_move(piece, old, places[piece.key], new) for piece in olds if piece.key in moved]
        for is_prose in (True, False):
            these, those = (
                [one for one in side if one.key not in moved and bool(one.block) == is_prose] for side in (olds, news)
            )
            for group in _groups(these, those):
                comparison = _judge(_text(group[0], old), _text(group[1], new), is_prose)
                found.append(Difference(_line(group[0], old), _line(group[1], new), comparison))
    return sorted(found, key=lambda difference: difference.new_line or difference.old_line or 0)


def _pieces(document: Document) -> list[Piece]:
    """A new wrap changes no prose, but each space counts in code."""
    pieces = []
    for piece in pieces_of(document, []):
        text = piece.span.of(document.source).replace("\r\n", "\n")
        if piece.block:
            pieces.append(piece._replace(key=" ".join(_unprefixed(text, piece.block.prefix).split())))
        elif re.search(r"\w", code := _MARKUP_AT_THE_ENDS.sub("", text).rstrip("\n\t |")):
            pieces.append(piece._replace(key=code))
    return pieces


def _unprefixed(text: str, prefix: str) -> str:
    return text.replace(f"\n{prefix.rstrip()}", "\n")


def _groups(old: list[Piece], new: list[Piece]) -> Iterator[_Group]:
    if not old or not new:
        yield from (([one], []) for one in old)
        yield from (([], [one]) for one in new)
        return
    shares = list(zip(old, share(old, new), strict=True))
    groups: dict[int, _Group] = {index: ([one], heirs) for index, (one, heirs) in enumerate(shares) if heirs}
    for index, (piece, heirs) in enumerate(shares):
        if not heirs:
            owner = min(groups, key=lambda at: (-_overlap(piece, groups[at][1]), abs(at - index)))
            if _overlap(piece, groups[owner][1]) < _MERGED:
                yield [piece], []
            else:
                groups[owner][0].append(piece)
    yield from ((sorted(olds, key=lambda one: one.span), heirs) for olds, heirs in groups.values())


def _overlap(piece: Piece, others: list[Piece]) -> float:
    grams = trigrams(piece.key)
    return len(grams & trigrams(" ".join(other.key for other in others))) / len(grams)


def _judge(old: str, new: str, is_prose: bool) -> Comparison:
    what, kinds = ("the passage", ("lost", "added")) if is_prose else ("the code or markup", ("code", "code"))
    if not new:
        return Comparison([Breach(kinds[0], f"The rewrite lost {what} {quoted(old)}.")])
    if not old:
        return Comparison([Breach(kinds[1], f"The rewrite added {what} {quoted(new)}.")])
    if is_prose:
        return compare(old, new)
    lines = zip([*old.split("\n"), ""], [*new.split("\n"), ""], strict=False)
    was, now = next((pair for pair in lines if pair[0] != pair[1]), (old, new))
    change = "the spaces in" if was.split() == now.split() else f"{quoted(was)} to"
    return Comparison([Breach("code", f"The rewrite changed {change} {quoted(now)}, in code or markup.")])


def _move(piece: Piece, old: Document, place: Piece, new: Document) -> Difference:
    lines = _line([piece], old), _line([place], new)
    if _marker(piece, old)[:1].isdigit():
        return Difference(*lines, Comparison([Breach("order", f"The rewrite moved the step {quoted(piece.key)}.")]))
    return Difference(*lines, Comparison(to_review=[f"{quoted(piece.key)} stands in another place now."]))


def _text(pieces: list[Piece], document: Document) -> str:
    return "\n\n".join(f"{_marker(piece, document) if len(pieces) > 1 else ''}{piece.key}" for piece in pieces)


def _marker(piece: Piece, document: Document) -> str:
    line, _ = document.lines.position(piece.span.start)
    found = LIST_MARKER.search(document.source[document.lines.span(line).start : piece.span.start])
    return found[0].lstrip() if found and piece.block else ""


def _line(pieces: list[Piece], document: Document) -> int | None:
    return document.lines.position(pieces[0].span.start)[0] if pieces else None
