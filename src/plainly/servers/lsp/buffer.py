"""A text that is open in the editor, and its findings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from plainly.files import decode
from plainly.oracle.engine import Report, examine, judge
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.memo import Memo
from plainly.oracle.source import Span
from plainly.project.collection import Collected
from plainly.project.source import Source
from plainly.servers.lsp.placement import Placement
from plainly.servers.lsp.positions import Positions


@dataclass(frozen=True)
class Checked:
    """One version of a text, after its lint."""

    uri: str
    version: int
    folder: Path  # Where the search for settings starts.
    collected: Collected
    source: Source
    report: Report
    findings: list[Finding]  # Without those of the baseline.
    positions: Positions

    def findings_at(self, span: Span) -> list[Finding]:
        """The narrowest first. A cursor at either end of a finding is on it."""
        found = (one for one in self.findings if (at := self.extent(one)).start <= span.end and span.start <= at.end)
        return sorted(found, key=lambda one: one.span.end - one.span.start)

    def extent(self, finding: Finding) -> Span:
        """What the editor underlines. A finding about the whole text gets only its first line."""
        if not finding.whole_text:
            return finding.span
        return Span(finding.span.start, min(finding.span.end, self.report.document.lines.span(finding.line).end))

    @cached_property
    def with_unsafe_fixes(self) -> dict[tuple[str, Span], Finding]:
        """They cost too much for each keystroke."""
        findings = judge(self.report.document, self.source.settings, unsafe_fixes=True).findings
        return {(finding.rule, finding.span): finding for finding in findings}


class Buffer:
    """The loop of the server changes the text. One worker thread checks it."""

    def __init__(self, item: types.TextDocumentItem, codec: PositionCodec, place: Callable[[str], Placement]) -> None:
        self.uri, self.text, self.version = item.uri, item.text, item.version
        self.last_failure: list[types.Diagnostic] | None = None
        self._codec, self._place = codec, place
        self._placement: Placement | None = None
        self._memo = Memo()
        self._checked: Checked | None = None

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = Positions(self.text, self._codec).span(change.range)
                self.text = apply_edits(self.text, [Edit(span, change.text)])
            else:
                self.text = change.text
        self.version = version

    @property
    def needs_placement(self) -> bool:
        """Also while the settings are broken, because then nobody knows which files they name."""
        placement = self._placement
        return placement is None or placement.is_stale

    def forget_placement(self) -> None:
        self._placement = None

    def check(self, text: str, version: int) -> Checked | None:
        """None if the project leaves the text out."""
        if (placement := self._placement) is None or placement.is_stale:
            self._placement, self._checked, self._memo = None, None, Memo()
            self._placement = placement = self._place(text)
        if not placement.collected or not placement.collected.sources:
            return None
        if self._checked is None or (self._checked.version, self._checked.source.text) != (version, text):
            source = replace(placement.collected.sources[0], text=text)
            decode(text.encode(errors="surrogatepass"), source.name)  # The limits of a file.
            with self._memo.in_use():
                report = examine(text, source.name, source.settings, kind=source.kind)
            findings, positions = source.choose(report), Positions(text, self._codec)
            self._checked = Checked(
                self.uri, version, placement.folder, placement.collected, source, report, findings, positions
            )
        return self._checked
