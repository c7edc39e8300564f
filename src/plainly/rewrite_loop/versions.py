"""Runs the meaning guard on two versions of a whole document, passage by passage."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from plainly.normalizer.layout import LIST_MARKER
from plainly.oracle.document import Document
from plainly.rewrite_loop.guard import Breach, Comparison, compare
from plainly.rewrite_loop.guard.breach import quoted
from plainly.rewrite_loop.pieces import Piece, pieces_of, share, trigrams

_MARKUP_AT_THE_ENDS = re.compile(r"\A(?:[\s|]|\*/)+|(?<![^\s|])(?:[-*+>#/|]+|\d+[.)])[ \t]*\Z")
_MERGED = 0.4  # How much of a passage must stand in the text next to it, to count as a part of that text.

_MOVED = 0.6  # How much two passages in different places must have in common, to count as one passage.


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
    groups: list[_Group] = []
    for olds, news in runs:
        found += [_move(piece, old, places[piece.key], new) for piece in olds if piece.key in moved]
        for is_prose in (True, False):
            these, those = (
                [one for one in side if one.key not in moved and bool(one.block) == is_prose] for side in (olds, news)
            )
            groups += _groups(these, those)
    travelled = _moved_and_changed(groups)
    found += [_move(piece, old, place, new) for piece, place in travelled]
    settled = {id(piece) for pair in travelled for piece in pair}
    for olds, news in groups:
        if id(first := [*olds, *news][0]) not in settled:
            comparison = _judge(_text(olds, old), _text(news, new), bool(first.block))
            found.append(Difference(_line(olds, old), _line(news, new), comparison))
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
    for olds, heirs in groups.values():
        yield from _without_strangers(sorted(olds, key=lambda one: one.span), heirs)


def _without_strangers(olds: list[Piece], heirs: list[Piece]) -> Iterator[_Group]:
    """A new paragraph next to a rewritten one is no part of it, unless the guard accepts them as a whole."""
    kin = [heir for heir in heirs if _overlap(heir, olds) >= _MERGED]
    texts = ("\n\n".join(piece.key for piece in side) for side in (olds, heirs))
    if olds[0].block and 0 < len(kin) < len(heirs) and any(one.kind == "added" for one in compare(*texts).breaches):
        yield olds, kin
        yield from (([], [heir]) for heir in heirs if heir not in kin)
    else:
        yield olds, heirs


def _moved_and_changed(groups: list[_Group]) -> list[tuple[Piece, Piece]]:
    """Pair each passage that is gone with a new one elsewhere that has most of its text."""
    gone = [olds[0] for olds, news in groups if not news and olds[0].block]
    come = [(news[0], trigrams(news[0].key)) for olds, news in groups if not olds and news[0].block]
    pairs = []
    for piece in gone:
        grams = trigrams(piece.key)
        likeness = [len(grams & other) / max(len(grams), len(other)) for _, other in come]
        if (best := max(likeness, default=0)) >= _MOVED:
            pairs.append((piece, come.pop(likeness.index(best))[0]))
    return pairs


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
    change = compare(piece.key, place.key)
    if _marker(piece, old)[:1].isdigit():
        step = Breach("order", f"The rewrite moved the step {quoted(piece.key)}.")
        return Difference(*lines, Comparison([step, *change.breaches], change.to_review))
    note = f"{quoted(piece.key)} stands in another place now."
    return Difference(*lines, Comparison(change.breaches, [note, *change.to_review]))


def _text(pieces: list[Piece], document: Document) -> str:
    return "\n\n".join(f"{_marker(piece, document) if len(pieces) > 1 else ''}{piece.key}" for piece in pieces)


def _marker(piece: Piece, document: Document) -> str:
    line, _ = document.lines.position(piece.span.start)
    found = LIST_MARKER.search(document.source[document.lines.span(line).start : piece.span.start])
    return found[0].lstrip() if found and piece.block else ""


def _line(pieces: list[Piece], document: Document) -> int | None:
    return document.lines.position(pieces[0].span.start)[0] if pieces else None
