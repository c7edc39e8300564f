"""The state of one rewrite. It is a plain value, so a session or a gate can store it as JSON."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import msgspec

from plainly.meaning import Breach
from plainly.normalizer.layout import Frame, take_out
from plainly.oracle.changes import added_findings
from plainly.oracle.document import Document, read_document, strings_of
from plainly.oracle.engine import Report
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.source import Span
from plainly.oracle.structure import Shift
from plainly.rewrite_loop.referee.leaving import Leave, LeftFinding
from plainly.rewrite_loop.referee.safe_fixes import SafeFix, safe_fixes
from plainly.settings import Settings

Phase = Literal["reworking", "clean", "exhausted"]
FAILING, OPTIONAL = "p", "s"  # The first letter of the id of a passage.


class Candidate(msgspec.Struct, frozen=True):
    """A version of a passage that passed each check that is final."""

    source: str
    questions: tuple[Breach, ...] = ()  # The breaches of the grammar checks. Only a judge can clear them.
    to_review: tuple[str, ...] = ()


class Passage(msgspec.Struct, frozen=True):
    id: str
    span: Span  # In `State.base`.
    line: int  # In `State.text`.
    frame: Frame
    original: str  # What the guard compares each candidate with.
    source: str  # The best version so far, as it stands in the file.
    context: str
    findings: tuple[Finding, ...]  # The blocking findings of the best version.
    keep: tuple[str, ...] = ()  # The words of suppressed findings.
    on_purpose: bool = False  # It is clean, and it waits for an answer because the user asked for all passages.
    refusal: tuple[str, ...] = ()
    to_review: tuple[str, ...] = ()
    approved: Candidate | None = None  # The last version that a judge passed.
    doubted: Candidate | None = None  # Only a judge can let it pass, and none saw it yet.
    no_review: str = ""  # Why the judge that was asked gave no opinion.
    leaves: tuple[Leave, ...] = ()
    keeps_anchor: bool = False  # It is a heading, and only its case and its punctuation can change.

    @property
    def optional(self) -> bool:
        """The safe fixes made it clean. A writer can improve it, but no attempt waits for that."""
        return self.id.startswith(OPTIONAL)

    @property
    def left(self) -> list[LeftFinding]:
        return [LeftFinding(one, leave.why) for one in self.findings if (leave := self._leave_of(one))]

    @property
    def open_findings(self) -> list[Finding]:
        return self.not_left(self.findings)

    def not_left(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if not self._leave_of(finding)]

    def _leave_of(self, finding: Finding) -> Leave | None:
        return next((leave for leave in self.leaves if leave.covers(finding)), None)

    @property
    def text(self) -> str:
        return take_out(self.source, self.frame)

    @property
    def is_open(self) -> bool:
        return bool(self.open_findings) or self.on_purpose


class Refusal(msgspec.Struct, frozen=True):
    id: str | None  # None for a change outside the passages.
    line: int | None
    attempt: int
    reasons: tuple[str, ...]
    text: str = ""


class ReviewNote(msgspec.Struct, frozen=True):
    """A change of strength that a rule demands. Only a person knows whether it is right."""

    id: str
    line: int
    message: str


class MissedReview(msgspec.Struct, frozen=True):
    """A passage on which the judge gave no opinion, so the verdict of the guard stands."""

    id: str
    line: int
    reason: str


class State(msgspec.Struct, frozen=True):
    path: str
    kind: str | None
    settings: Settings
    original: str
    base: str  # The original with its safe fixes.
    words: int
    ignored: tuple[Finding, ...]  # Old findings, which a baseline or a diff put out of scope.
    findings_before: tuple[Finding, ...]
    findings: tuple[Finding, ...]  # Of `text`.
    passages: tuple[Passage, ...]
    attempt: int = 0  # How many attempts are used.
    refusals: tuple[Refusal, ...] = ()  # Of all attempts.
    stopped: bool = False  # The writer has nothing more to offer.

    @property
    def text(self) -> str:
        """The best version so far."""
        return self.spliced({})[0]

    @property
    def open_passages(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.is_open]

    @property
    def offered_passages(self) -> list[Passage]:
        """The optional ones only go along with the first attempt."""
        has_room = not self.attempt and bool(self.open_passages)
        return [passage for passage in self.passages if passage.is_open or (passage.optional and has_room)]

    @property
    def safe_fixes(self) -> list[SafeFix]:
        if self.base == self.original:  # It spares the parse of a notebook.
            return []
        before, after = (
            strings_of(one, self.path, self.kind, self.settings.check) for one in (self.original, self.base)
        )
        return safe_fixes(before, after)

    @property
    def phase(self) -> Phase:
        if self.open_passages and self.attempt < self.settings.rewrite.max_attempts and not self.stopped:
            return "reworking"
        return "clean" if self.clean else "exhausted"

    @property
    def clean(self) -> bool:
        return not self.blocking(self.findings)

    @property
    def refused(self) -> list[Refusal]:
        """The refusals of the last attempt."""
        return [refusal for refusal in self.refusals if refusal.attempt == self.attempt]

    @property
    def left(self) -> list[LeftFinding]:
        return [one for passage in self.passages for one in passage.left]

    @property
    def unrepaired(self) -> list[Finding]:
        """The blocking findings that no writer chose to leave."""
        left = {finding for finding, _ in self.left}
        return [finding for finding in self.blocking(self.findings) if finding not in left]

    @property
    def to_review(self) -> list[ReviewNote]:
        return [
            ReviewNote(passage.id, passage.line, message) for passage in self.passages for message in passage.to_review
        ]

    @property
    def unreviewed(self) -> list[MissedReview]:
        return [MissedReview(one.id, one.line, one.no_review) for one in self.passages if one.no_review]

    def trusted(self, passage: Passage) -> Candidate:
        """The version of a passage that needs no review: the last one that a judge passed, or the original."""
        return passage.approved or Candidate(passage.span.of(self.base))

    def blocking(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if self.settings.blocks(finding.severity)]

    def in_scope(self, report: Report) -> list[Finding]:
        return added_findings(self.ignored, report.findings)

    def read(self, text: str) -> Document:
        return read_document(text, self.path, self.kind, self.settings.parts_to_read)

    def edits(self, sources: Mapping[str, str]) -> list[Edit]:
        """From the base to the best version, with these passages replaced."""
        return [Edit(passage.span, sources.get(passage.id, passage.source)) for passage in self.passages]

    def spliced(self, sources: Mapping[str, str]) -> tuple[str, dict[str, Span]]:
        """The best version with these passages replaced, and the place of each passage in it."""
        edits = self.edits(sources)
        places = zip(self.passages, Shift(edits).new_spans, strict=True)
        return apply_edits(self.base, edits), {passage.id: span for passage, span in places}


def left_json(state: State) -> list[dict[str, object]]:
    return [
        {"id": passage.id, "line": finding.line, "rule": finding.rule, "words": finding.words, "why": why}
        for passage in state.passages
        for finding, why in passage.left
    ]


def findings_in(findings: Sequence[Finding], span: Span) -> list[Finding]:
    """The findings of one passage that a writer can repair. `findings` is in source order."""
    first, last = (bisect_left(findings, offset, key=lambda finding: finding.span.start) for offset in span)
    return [finding for finding in findings[first:last] if finding.is_for_a_writer]
