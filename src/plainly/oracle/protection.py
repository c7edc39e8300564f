"""Says which words of a document get no finding, and which edits it cannot take."""

from plainly.oracle.authorship.borrowed import borrowed_words
from plainly.oracle.authorship.languages import elements_in_other_languages
from plainly.oracle.authorship.references import References, has_own_anchor, key_of
from plainly.oracle.document import Document, Paragraph
from plainly.oracle.finding import Edit, Fix
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet


class Protection:
    """It reads a paragraph only when a finding is in it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._references = References(document.source, document.format)
        self._other_languages = elements_in_other_languages(document.source, document.format, inline=True)
        self._exact_words: dict[Paragraph, SpanSet] = {}

    def covers(self, span: Span) -> bool:
        """Whether these words are somebody else's, or a link depends on them."""
        paragraph = self._document.paragraph_at(span.start)
        return paragraph is not None and (self._exact(paragraph).contains(span) or self._other_languages.contains(span))

    def allows(self, fix: Fix) -> bool:
        return all(map(self._allows, fix.edits))

    def _allows(self, edit: Edit) -> bool:
        document = self._document
        paragraph = document.paragraph_at(edit.span.start)
        if paragraph is None:
            return True
        block, old = paragraph.block, edit.span.of(document.source)
        if self._exact(paragraph).overlaps(edit.span) or self._other_languages.overlaps(edit.span):
            return False
        if block.role == "heading":
            # Another page can link to the heading, so its anchor must stay also where this page has no link.
            return has_own_anchor(block, document.source, document.format) or key_of(old) == key_of(edit.text)
        return not block.in_columns or len(edit.text) == len(old)

    def _exact(self, paragraph: Paragraph) -> SpanSet:
        if paragraph not in self._exact_words:
            block = paragraph.block
            found = [*borrowed_words(block, self._document.source), *self._references.targets_in(block)]
            self._exact_words[paragraph] = SpanSet(found)
        return self._exact_words[paragraph]
