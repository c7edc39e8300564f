"""Says which words of a document get no finding, and which edits it cannot take."""

from msgspec.structs import replace

from plainly.oracle.authorship.borrowed import borrowed_words
from plainly.oracle.authorship.languages import elements_in_other_languages
from plainly.oracle.authorship.references import References, anchor_of, has_own_anchor, key_of
from plainly.oracle.document import Document, Paragraph
from plainly.oracle.finding import Edit, Finding
from plainly.oracle.outline import Block
from plainly.oracle.prose import ATOM
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet
from plainly.settings.prose import Check


class Protection:
    """It reads a paragraph only when a finding is in it."""

    def __init__(self, document: Document, check: Check) -> None:
        self._document, self._check = document, check
        self._references = References(document.source, document.format)
        self._other_languages = elements_in_other_languages(document.source, document.format, inline=True)
        self._exact_words: dict[Paragraph, SpanSet] = {}

    def hides(self, finding: Finding) -> bool:
        """Our own rules say nothing about words that are somebody else's, or that a link depends on."""
        paragraph = self._document.paragraph_at(finding.span.start)
        if paragraph is None or finding.whole_text or finding.is_teams:
            return False
        return self._exact(paragraph).contains(finding.span) or self._other_languages.contains(finding.span)

    def limited(self, finding: Finding) -> Finding:
        """Without a fix that the document cannot take. A finding of the team says if no writer can repair it."""
        if finding.is_teams and not finding.whole_text and not self._can_change(finding):
            return replace(finding, fix=None, unreachable=True)
        if finding.fix and not all(self._allows(edit, finding.is_teams) for edit in finding.fix.edits):
            return replace(finding, fix=None)
        return finding

    def _can_change(self, finding: Finding) -> bool:
        document, span = self._document, finding.span
        paragraph, sentence = document.paragraph_at(span.start), document.sentence_at(span.start)
        if paragraph is None or sentence is None or _is_out_of_sight(sentence, span):
            return False
        block = paragraph.block
        if any(self._allows(Edit(span, words), is_teams=True) for words in finding.wanted):
            return True
        if must_keep_anchor(document, block, self._check):
            # Only a rule about the case or the punctuation of a heading leaves its anchor as it is.
            is_about_all = span.contains(block.prose.span(0, len(block.prose.text)))
            return not finding.wanted and (is_about_all or len(key_of(finding.words)) <= 1)
        is_exact = self._exact(paragraph).contains(span) and not finding.only_points
        return not (is_exact or self._other_languages.contains(span) or block.in_columns)

    def _allows(self, edit: Edit, is_teams: bool) -> bool:
        document = self._document
        paragraph = document.paragraph_at(edit.span.start)
        if paragraph is None:
            return True
        block, old = paragraph.block, edit.span.of(document.source)
        if is_teams and old.lower() == edit.text.lower() and _is_linked(block, edit.span):
            return True  # No link depends on the case of its words.
        if self._exact(paragraph).overlaps(edit.span) or self._other_languages.overlaps(edit.span):
            return False
        if block.role == "heading":
            # Another page can link to the heading, so its anchor must stay also where this page has no link.
            return has_own_anchor(block, document.source, document.format) or anchor_of(old) == anchor_of(edit.text)
        return not block.in_columns or len(edit.text) == len(old)

    def _exact(self, paragraph: Paragraph) -> SpanSet:
        if paragraph not in self._exact_words:
            block = paragraph.block
            found = [*borrowed_words(block, self._document.source), *self._references.targets_in(block)]
            self._exact_words[paragraph] = SpanSet(found)
        return self._exact_words[paragraph]


def must_keep_anchor(document: Document, block: Block, check: Check) -> bool:
    """`check.headings` opens a heading to a writer. A rule of the team alone does not."""
    is_closed = block.role == "heading" and not check.headings
    return is_closed and not has_own_anchor(block, document.source, document.format)


def _is_linked(block: Block, span: Span) -> bool:
    links = (mark.span for mark in block.marks if mark.kind == "link")
    return block.role == "heading" or any(link.contains(span) for link in links)


def _is_out_of_sight(sentence: Sentence, span: Span) -> bool:
    """In a quotation, in code or in markup."""
    index, prose = max(sentence.prose.index_at(span.start + 1) - 1, 0), sentence.block.prose
    is_in_an_atom = sentence.text[index] == ATOM and sentence.span(index, index + 1).contains(span)
    return is_in_an_atom or prose.index_at(span.start) == prose.index_at(span.end)
