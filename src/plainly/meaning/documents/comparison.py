"""Runs the meaning guard on two versions of a whole document, passage by passage."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from plainly.meaning import Breach, Comparison, compare_texts
from plainly.meaning.breach import quoted
from plainly.meaning.documents.segments import Segment, segments_of, share, trigrams
from plainly.meaning.judges.protocol import Pair
from plainly.normalizer.layout import LIST_MARKER
from plainly.oracle.document import Document

_MARKUP_AT_THE_ENDS = re.compile(r"\A(?:[\s|]|\*/)+|(?<![^\s|])(?:[-*+>#/|]+|\d+[.)])[ \t]*\Z")
_MERGED = 0.4  # How much of a passage must stand in the text next to it, to count as a part of that text.
_AROUND = 400  # The characters on each side of a passage that a judge gets.
_MOVED = 0.6  # How much two passages in different places must have in common, to count as one passage.


class Difference(NamedTuple):
    old_line: int | None  # None for new text.
    new_line: int | None  # None for text that is gone.
    comparison: Comparison
    pair: Pair | None = None  # What a judge reads. Only changed prose has one.


_Group = tuple[list[Segment], list[Segment]]


def compare_versions(old: Document, new: Document) -> list[Difference]:
    """One entry for each passage, code block or other segment that changed."""
    before, after = _segments(old), _segments(new)
    matcher = SequenceMatcher(None, [one.key for one in before], [one.key for one in after], autojunk=False)
    runs = [(before[a:b], after[c:d]) for change, a, b, c, d in matcher.get_opcodes() if change != "equal"]
    gone, come = (Counter(segment.key for run in runs for segment in run[side]) for side in (0, 1))
    moved = {key for key in gone if gone[key] == come[key]}
    places = {segment.key: segment for _, segments in runs for segment in segments}
    found = []
    groups: list[_Group] = []
    for olds, news in runs:
        found += [_move(segment, old, places[segment.key], new) for segment in olds if segment.key in moved]
        for is_prose in (True, False):
            these, those = (
                [one for one in side if one.key not in moved and bool(one.block) == is_prose] for side in (olds, news)
            )
            groups += _groups(these, those)
    travelled = _moved_and_changed(groups)
    found += [_move(segment, old, place, new) for segment, place in travelled]
    settled = {id(segment) for pair in travelled for segment in pair}
    for olds, news in groups:
        if id(first := [*olds, *news][0]) not in settled:
            comparison = _judge(_text(olds, old), _text(news, new), bool(first.block))
            pair = _pair(olds, old, news, new, comparison)
            found.append(Difference(_line(olds, old), _line(news, new), comparison, pair))
    return sorted(found, key=lambda difference: difference.new_line or difference.old_line or 0)


def _segments(document: Document) -> list[Segment]:
    """A new wrap changes no prose, but each space counts in code."""
    segments = []
    for segment in segments_of(document, []):
        text = segment.span.of(document.source).replace("\r\n", "\n")
        if segment.block:
            segments.append(segment._replace(key=" ".join(_unprefixed(text, segment.block.prefix).split())))
        elif re.search(r"\w", code := _MARKUP_AT_THE_ENDS.sub("", text).rstrip("\n\t |")):
            segments.append(segment._replace(key=code))
    return segments


def _unprefixed(text: str, prefix: str) -> str:
    return text.replace(f"\n{prefix.rstrip()}", "\n")


def _groups(old: list[Segment], new: list[Segment]) -> Iterator[_Group]:
    if not old or not new:
        yield from (([one], []) for one in old)
        yield from (([], [one]) for one in new)
        return
    shares = list(zip(old, share(old, new), strict=True))
    groups: dict[int, _Group] = {index: ([one], heirs) for index, (one, heirs) in enumerate(shares) if heirs}
    for index, (segment, heirs) in enumerate(shares):
        if not heirs:
            owner = min(groups, key=lambda at: (-_overlap(segment, groups[at][1]), abs(at - index)))
            if _overlap(segment, groups[owner][1]) < _MERGED:
                yield [segment], []
            else:
                groups[owner][0].append(segment)
    for olds, heirs in groups.values():
        yield from _without_strangers(sorted(olds, key=lambda one: one.span), heirs)


def _without_strangers(olds: list[Segment], heirs: list[Segment]) -> Iterator[_Group]:
    """A new paragraph next to a rewritten one is no part of it, unless the guard accepts them as a whole."""
    kin = [heir for heir in heirs if _overlap(heir, olds) >= _MERGED]
    texts = ("\n\n".join(segment.key for segment in side) for side in (olds, heirs))
    if (
        olds[0].block
        and 0 < len(kin) < len(heirs)
        and any(one.kind == "added" for one in compare_texts(next(texts), next(texts)).breaches)
    ):
        yield olds, kin
        yield from (([], [heir]) for heir in heirs if heir not in kin)
    else:
        yield olds, heirs


def _moved_and_changed(groups: list[_Group]) -> list[tuple[Segment, Segment]]:
    """Pair each passage that is gone with a new one elsewhere that has most of its text."""
    gone = [olds[0] for olds, news in groups if not news and olds[0].block]
    come = [(news[0], trigrams(news[0].key)) for olds, news in groups if not olds and news[0].block]
    pairs = []
    for segment in gone:
        grams = trigrams(segment.key)
        likeness = [len(grams & other) / max(len(grams), len(other)) for _, other in come]
        if (best := max(likeness, default=0)) >= _MOVED:
            pairs.append((segment, come.pop(likeness.index(best))[0]))
    return pairs


def _overlap(segment: Segment, others: list[Segment]) -> float:
    grams = trigrams(segment.key)
    return len(grams & trigrams(" ".join(other.key for other in others))) / len(grams)


def _judge(old: str, new: str, is_prose: bool) -> Comparison:
    what, kinds = ("the passage", ("lost", "added")) if is_prose else ("the code or markup", ("code", "code"))
    if not new:
        return Comparison(exact=[Breach(kinds[0], f"The rewrite lost {what} {quoted(old)}.")])
    if not old:
        return Comparison(exact=[Breach(kinds[1], f"The rewrite added {what} {quoted(new)}.")])
    if is_prose:
        return compare_texts(old, new)
    lines = zip([*old.split("\n"), ""], [*new.split("\n"), ""], strict=False)
    was, now = next((pair for pair in lines if pair[0] != pair[1]), (old, new))
    change = "the spaces in" if was.split() == now.split() else f"{quoted(was)} to"
    return Comparison(exact=[Breach("code", f"The rewrite changed {change} {quoted(now)}, in code or markup.")])


def _move(segment: Segment, old: Document, place: Segment, new: Document) -> Difference:
    lines = _line([segment], old), _line([place], new)
    change = compare_texts(segment.key, place.key)
    pair = _pair([segment], old, [place], new, change)
    if _marker(segment, old)[:1].isdigit():
        step = Breach("order", f"The rewrite moved the step {quoted(segment.key)}.")
        return Difference(
            *lines, Comparison(exact=[step, *change.exact], grammar=change.grammar, to_review=change.to_review), pair
        )
    note = f"{quoted(segment.key)} stands in another place now."
    return Difference(
        *lines, Comparison(exact=change.exact, grammar=change.grammar, to_review=[note, *change.to_review]), pair
    )


def _pair(olds: list[Segment], old: Document, news: list[Segment], new: Document, found: Comparison) -> Pair | None:
    original, candidate = _text(olds, old), _text(news, new)
    if not olds or not news or not olds[0].block or original == candidate:
        return None
    start, end = olds[0].span.start, olds[-1].span.end
    before, after = old.source[max(start - _AROUND, 0) : start], old.source[end : end + _AROUND]
    name = "{}:{}".format(*old.lines.position(start))
    return Pair(name, original, candidate, before.strip(), after.strip(), tuple(map(str, found.grammar)))


def _text(segments: list[Segment], document: Document) -> str:
    return "\n\n".join(
        f"{_marker(segment, document) if len(segments) > 1 else ''}{segment.key}" for segment in segments
    )


def _marker(segment: Segment, document: Document) -> str:
    line, _ = document.lines.position(segment.span.start)
    found = LIST_MARKER.search(document.source[document.lines.span(line).start : segment.span.start])
    return found[0].lstrip() if found and segment.block else ""


def _line(segments: list[Segment], document: Document) -> int | None:
    return document.lines.position(segments[0].span.start)[0] if segments else None
