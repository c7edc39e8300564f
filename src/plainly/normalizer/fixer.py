"""Applies fixes in rounds, until none is left."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from plainly.errors import BrokenDataError
from plainly.normalizer.wrapping import overflows
from plainly.oracle.document import Document, read_document
from plainly.oracle.engine import Report, judge
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet
from plainly.oracle.structure import Shift, largest_sound_subset, new_structure_at, same_structure, within
from plainly.settings import Settings

_MOST_ROUNDS = 10
_MOST_GROWTH = 3  # The replacements of custom rules can feed each other.

Choice = Callable[[Report], list[Finding]]
"""Narrows a report to the findings that the caller cares about, such as those that a change added."""


def every_finding(report: Report) -> list[Finding]:
    return report.findings


@dataclass(frozen=True)
class Fixed:
    text: str
    fixed: list[Finding]  # Each has its place in the text of the round that fixed it.
    findings: list[Finding]  # What is left.
    report: Report  # On `text`.
    spans: list[Span]  # Where the spans of `only_in` are now.


def normalize(
    source: str,
    path: str,
    settings: Settings,
    *,
    kind: str | None = None,
    unsafe: bool = False,
    choose: Choice = every_finding,
    only_in: Sequence[Span] | None = None,
) -> Fixed:
    """Apply the safe fixes, or all fixes. A fix that changes the structure of the document is left out.

    A paragraph that gets too wide gets new line breaks. `only_in` has spans in source order. With it, no byte
    outside them changes.
    """

    @lru_cache(maxsize=3)
    def read(text: str) -> Document:
        return read_document(text, path, kind, settings.parts_to_read)

    report = judge(read(source), settings, unsafe_fixes=unsafe)
    fixed: list[Finding] = []
    spans = [Span(0, len(source))] if only_in is None else list(only_in)
    for _ in range(_MOST_ROUNDS):
        inside = [finding for finding in choose(report) if all(within(edit.span, spans) for edit in _edits(finding))]
        applied, wraps = _narrow_fixes(report.document, inside, spans, read)
        if not applied or len(report.document.source) > _MOST_GROWTH * (len(source) + 1000):
            break
        fixed += applied
        for shift in (Shift(_edits(*applied)), Shift(wraps)):
            spans = [shift.around(span) for span in spans]
        report = judge(read(apply_edits(_apply(report.document, applied), wraps)), settings, unsafe_fixes=unsafe)
    return Fixed(report.document.source, fixed, choose(report), report, spans)


def _narrow_fixes(
    document: Document, findings: list[Finding], allowed: list[Span], read: Callable[[str], Document]
) -> tuple[list[Finding], list[Edit]]:
    """The fixes to apply, and the new wraps for the text after them. A block that no wrap suits gets no fix."""
    while applied := _sound_fixes(document, findings, read):
        fixed = read(_apply(document, applied))
        too_wide = list(overflows(document, fixed, _edits(*applied), allowed))
        wraps = _sound_wraps(fixed, [one.wrap for one in too_wide if one.wrap], read)
        if len(wraps) == len(too_wide):
            return applied, wraps
        kept = set(wraps)
        stuck = SpanSet(one.block for one in too_wide if one.wrap not in kept)
        findings = [
            finding
            for finding in findings
            if not any(stuck.contains(Span(edit.span.start, edit.span.start)) for edit in _edits(finding))
        ]
    return [], []


def _sound_wraps(document: Document, wraps: list[Edit], read: Callable[[str], Document]) -> list[Edit]:
    def is_sound(some: Sequence[Edit]) -> bool:
        wrapped = _edited(document, some, read)
        return bool(wrapped and same_structure(document, wrapped, some) and _all_prose(wrapped) == _all_prose(document))

    # One read shows each wrap that harms its own block. A search for those would take many.
    if wraps and (wrapped := _edited(document, wraps, read)):
        shift, blocks = Shift(wraps), {(block.span, block.prose.text) for block in wrapped.outline.blocks}
        wraps = [
            wrap
            for wrap in wraps
            if all((shift.around(one.span), one.prose.text) in blocks for one in document.outline.blocks_at(wrap.span))
        ]
    return largest_sound_subset(wraps, is_sound, lambda: [0] * len(wraps))


def _edited(document: Document, edits: Sequence[Edit], read: Callable[[str], Document]) -> Document | None:
    try:
        return read(apply_edits(document.source, edits))
    except BrokenDataError:  # A new first character can end a YAML string that has no quotes.
        return None


def _all_prose(document: Document) -> list[str]:
    return [block.prose.text for block in document.outline.blocks]


def _sound_fixes(document: Document, findings: list[Finding], read: Callable[[str], Document]) -> list[Finding]:
    def is_sound(some: Sequence[Finding]) -> bool:
        fixed = _edited(document, _edits(*some), read)
        return bool(fixed and same_structure(document, fixed, _edits(*some)))

    def suspicions() -> list[int]:
        if (fixed := _edited(document, _edits(*chosen), read)) is None:
            return [0] * len(chosen)
        ranks = new_structure_at(document, fixed, _edits(*chosen))
        return [max(ranks[edit.span] for edit in _edits(finding)) for finding in chosen]

    chosen = _independent(findings)
    return largest_sound_subset(chosen, is_sound, suspicions)


def _independent(findings: list[Finding]) -> list[Finding]:
    """Fixes that do not touch each other. The others wait for the next round, which sees the new text."""
    chosen, reached, sentence_of_unsafe = [], -1, None
    # At the same place, our own fix comes first, because it also repairs the grammar around the words.
    fixable = (finding for finding in findings if finding.fix)
    for finding in sorted(fixable, key=lambda one: (min(_edits(one)).span.start, one.is_teams, min(_edits(one)))):
        edits = sorted(_edits(finding))
        is_unsafe = finding.fix is not None and not finding.fix.safe
        # An unsafe fix rests on the parse of its sentence, so a second one needs a new parse.
        if edits[0].span.start <= reached or (is_unsafe and finding.context == sentence_of_unsafe):
            continue
        chosen.append(finding)
        reached = edits[-1].span.end
        sentence_of_unsafe = finding.context if is_unsafe else sentence_of_unsafe
    return chosen


def _edits(*findings: Finding) -> list[Edit]:
    return [edit for finding in findings if finding.fix for edit in finding.fix.edits]


def _apply(document: Document, findings: Sequence[Finding]) -> str:
    return apply_edits(document.source, _edits(*findings))
