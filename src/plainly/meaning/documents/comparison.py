"""Runs the meaning guard on two versions of a whole document, passage by passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from plainly.alignment import Alignment
from plainly.meaning import Breach, Comparison, Version, compare
from plainly.meaning.breach import quoted
from plainly.meaning.documents.anchors import Renames
from plainly.meaning.documents.edition import Edition
from plainly.meaning.documents.pairing import PART, Counterparts, counterparts, overlap
from plainly.meaning.documents.positions import position_breaches
from plainly.meaning.judges.protocol import Pair, demands_of
from plainly.oracle.decoded_findings import in_decoded_text
from plainly.oracle.document import Document, read_document
from plainly.oracle.engine import judge
from plainly.oracle.finding import Finding, apply_edits
from plainly.oracle.source import Span
from plainly.settings import Settings

# Editors trim these. After a backslash, a space ends a command.
_IDLE_SPACES = re.compile(r"(?<![\\ \t])[ \t]++$", re.MULTILINE)
_AROUND = 400  # The characters on each side of a passage that a judge gets.


class Difference(NamedTuple):
    old_line: int | None  # None for new text.
    new_line: int | None  # None for text that is gone.
    comparison: Comparison
    pair: Pair | None = None  # What a judge reads. Only changed prose has one.
    is_prose: bool = True
    versions: tuple[Version, Version] | None = None  # Only prose that both documents have.
    new_last_line: int | None = None  # Of such prose.


def compare_versions(old: Document, new: Document, settings: Settings) -> list[Difference]:
    """One entry for each passage, code block or other segment that changed."""
    before, after = Edition(old), Edition(new)
    changes = counterparts(before, after)
    renames = Renames(before, after, changes)
    if (source := apply_edits(new.source, new.strings.all_written(renames.to_old_links()))) != new.source:
        after = Edition(read_document(source, new.path, new.kind, settings.parts_to_read))
        changes = counterparts(before, after)
    inspection = _Inspection(before, after, renames, settings)
    found = [difference for change in changes for difference in inspection.differences(change)]
    return sorted(found, key=lambda difference: difference.new_line or difference.old_line or 0)


class _Inspection:
    def __init__(self, old: Edition, new: Edition, renames: Renames, settings: Settings) -> None:
        self._old, self._new, self._renames, self._settings = old, new, renames, settings

    def differences(self, change: Counterparts) -> Iterator[Difference]:
        found = self._of_text(change)
        # A new paragraph next to a rewritten one is no part of it, unless the guard accepts them as a whole.
        if len(change.news) > 1 and any(breach.kind == "added" for breach in found.breaches):
            kin = [one for one in change.news if overlap(one, change.olds) >= PART]
            if 0 < len(kin) < len(change.news):
                for stranger in (one for one in change.news if one not in kin):
                    yield from self.differences(Counterparts([], [stranger]))
                change = Counterparts(change.olds, kin)
                found = self._of_text(change)
        parts = [self._of_move(change), self._of_position(change), self._renames.verdict(change), found]
        comparison = Comparison(
            exact=[breach for part in parts for breach in part.exact],
            grammar=found.grammar,
            to_review=[note for part in parts for note in part.to_review],
        )
        is_prose = (change.olds or change.news)[0].block is not None
        versions = self._versions(change) if is_prose and change.olds and change.news else None
        last_line = self._new.file.line_of(change.news[-1].span.end) if versions else None
        yield Difference(*self._lines(change), comparison, self._pair(change, found), is_prose, versions, last_line)

    def _lines(self, change: Counterparts) -> tuple[int | None, int | None]:
        """In code, those of the first change."""
        old, new = self._old.line(change.olds), self._new.line(change.news)
        if old is None or new is None or change.olds[0].block:
            return old, new
        lines = zip(change.olds[0].key.split("\n"), change.news[0].key.split("\n"), strict=False)
        same = next((index for index, (was, now) in enumerate(lines) if was.rstrip() != now.rstrip()), 0)
        return self._old.line(change.olds, same), self._new.line(change.news, same)

    @cached_property
    def _findings(self) -> list[Finding]:
        file = self._old.file
        return [in_decoded_text(one, file) for one in judge(file, self._settings).findings if not one.whole_text]

    def _findings_in(self, span: Span) -> list[Finding]:
        first, last = (bisect_left(self._findings, edge, key=lambda finding: finding.span.start) for edge in span)
        return self._findings[first:last]

    def _of_text(self, change: Counterparts) -> Comparison:
        olds, news, _ = change
        old, new, is_prose = self._old.text(olds), self._new.text(news), (olds or news)[0].block is not None
        what, kinds = ("the passage", ("lost", "added")) if is_prose else ("the code or markup", ("code", "code"))
        if not news:
            return Comparison(exact=[Breach(kinds[0], f"The rewrite lost {what} {quoted(old)}.")])
        if not olds:
            return Comparison(exact=[Breach(kinds[1], f"The rewrite added {what} {quoted(new)}.")])
        if not is_prose:
            return _of_code(old, new)
        if list(map(self._old.content, olds)) == list(map(self._new.content, news)):
            return Comparison()
        return compare(*self._versions(change), self._settings)

    def _versions(self, change: Counterparts) -> tuple[Version, Version]:
        olds, news, _ = change
        is_reworded = self._old.text(olds) != self._new.text(news)
        findings = [finding for one in olds for finding in self._findings_in(one.span)] if is_reworded else []
        return (
            Version(self._old.document, [one.span for one in olds], findings),
            Version(self._new.document, [one.span for one in news]),
        )

    def _of_move(self, change: Counterparts) -> Comparison:
        if not change.has_moved:
            return Comparison()
        segment, place = change.olds[0], change.news[0]
        position, name = self._old.position(segment), quoted(segment.key)
        is_same = self._old.fingerprints[segment.span] == self._new.fingerprints[place.span]
        if position.column and not is_same:
            return Comparison(
                exact=[Breach("structure", f"The rewrite moved the cell {name} to another place in its table.")]
            )
        if (was := self._old.owner(segment)) != (now := self._new.owner(place)) and not self._old.has_copies(segment):
            message = f"The rewrite moved {name} from {quoted(was)} to {quoted(now)}."
            return Comparison(exact=[Breach("structure", message)])
        if self._old.has_copies(segment) and not is_same:
            return Comparison()  # Nothing shows which of the copies this was.
        if position.marker == "1.":
            return Comparison(exact=[Breach("order", f"The rewrite moved the step {name}.")])
        return Comparison(to_review=[f"{name} stands in another place now."] if position.column <= 1 else [])

    def _of_position(self, change: Counterparts) -> Comparison:
        if not change.olds or not change.news:
            return Comparison()
        before, after = list(map(self._old.position, change.olds)), list(map(self._new.position, change.news))
        return Comparison(exact=list(position_breaches(before, after, change.olds[0].key)))

    def _pair(self, change: Counterparts, found: Comparison) -> Pair | None:
        olds, news, _ = change
        original, candidate = self._old.text(olds), self._new.text(news)
        if not olds or not news or not olds[0].block or original == candidate:
            return None
        document, start, end = self._old.document, olds[0].span.start, olds[-1].span.end
        windows = Span(max(start - _AROUND, 0), start), Span(end, end + _AROUND)
        has_code = document.format.is_code or document.format.has_cells
        before, after = (document.prose_in(one) if has_code else one.of(document.source) for one in windows)
        line, column = document.lines.position(start)
        questions = tuple(map(str, found.grammar))
        demands = demands_of(self._findings_in(Span(start, end))) if self._settings.has_own_rules else ()
        return Pair(f"{line}:{column}", original, candidate, before.strip(), after.strip(), questions, demands)


def _of_code(old: str, new: str) -> Comparison:
    if old == new:
        return Comparison()
    old, new = (_IDLE_SPACES.sub("", code) for code in (old, new))
    if old == new:
        return Comparison(to_review=[f"The spaces at the end of a line changed in {quoted(new)}."])
    olds, news = old.split("\n"), new.split("\n")
    kind, at, _, to, _ = next(one for one in Alignment(olds, news).get_opcodes() if one[0] != "equal")
    if kind != "replace":
        line = news[to] if kind == "insert" else olds[at]
        change = f"{'added' if kind == 'insert' else 'lost'} {quoted(line) if line.strip() else 'an empty line'}"
    elif olds[at].split() == news[to].split():
        change = f"changed the spaces in {quoted(news[to])}"
    else:
        change = f"changed {quoted(olds[at])} to {quoted(news[to])}"
    return Comparison(exact=[Breach("code", f"The rewrite {change}, in code or markup.")])
