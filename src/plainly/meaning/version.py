"""One version of a passage, as the oracle read it."""

from collections.abc import Sequence
from dataclasses import dataclass

from plainly.oracle.decoded_findings import in_decoded_text
from plainly.oracle.document import Document
from plainly.oracle.finding import Finding
from plainly.oracle.source import Span


@dataclass(frozen=True)
class Version:
    document: Document  # The whole page, because a name from elsewhere in it is not invented.
    spans: Sequence[Span]  # In order. The passage is the prose inside them: whole blocks, or some of their sentences.
    findings: Sequence[Finding] = ()  # Of the old version. Each licenses the change that it asks for.

    @classmethod
    def decoded(cls, document: Document, span: Span, findings: Sequence[Finding] = ()) -> "Version":
        """From places in a file. The checks read the source for its markup, so it must have no JSON or YAML escape."""
        moved = [in_decoded_text(finding, document) for finding in findings]
        return cls(document.decoded, [document.strings.place_of(span)], moved)

    @property
    def text(self) -> str:
        return "\n\n".join(span.of(self.document.source) for span in self.spans)

    @property
    def page(self) -> str | None:
        """None if the passage is all that there is, so that nobody knows which names its page has."""
        source = self.document.source
        return source if sum(end - start for start, end in self.spans) < len(source.strip()) else None
