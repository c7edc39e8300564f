"""Deletes a whole sentence, with the space or the blank lines that belong to it."""

import re
from bisect import bisect_left

from plainly.oracle.document import Document, Paragraph
from plainly.oracle.finding import Edit
from plainly.oracle.rule import Edits
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import BOM, Span

_LEANS_ON_IT = re.compile(r" (?:Only|But|Though|As long as|If not|Otherwise)\b")
_END_OF_TEXT = re.compile(r"\s*+\Z")
_BLANK_LINES = re.compile(r"[ \t]*(?:\r\n?|\n)(?:[ \t]*(?:\r\n?|\n))+")


def sentence_removal(document: Document, paragraph: Paragraph, sentence: Sentence) -> Edits:
    """No edits for a sentence with markup, or for the only sentence of a text."""
    span, prose = sentence.span(), paragraph.block.prose
    marks = (mark.span for mark in paragraph.block.marks)
    if len(document.sentences) == 1 or any(map(span.overlaps, marks)) or sentence.has_markup(0, len(sentence.text)):
        return ()
    if _is_needed(document, paragraph, sentence):
        return ()
    if len(paragraph.sentences) == 1:
        return _paragraph_removal(document, paragraph)
    if sentence is not paragraph.sentences[-1]:
        after = prose.index_at(span.end)
        is_plain = prose.text[after] == " " and prose.starts[after] == span.end
        return [Edit(Span(span.start, _past_spaces(document.source, prose.ends[after])), "")] if is_plain else ()
    before = prose.index_at(span.start) - 1
    if prose.text[before] != " " or document.source[prose.ends[before] : span.start].strip():
        return ()
    # An emoji after the last sentence goes with it.
    return [Edit(Span(prose.starts[before], prose.ends[len(prose.text.rstrip()) - 1]), "")]


def _is_needed(document: Document, paragraph: Paragraph, sentence: Sentence) -> bool:
    """Whether it answers a question, is all of its section, or is a thing that the text around it refers to."""
    blocks = document.outline.blocks
    index = bisect_left(blocks, paragraph.block.span, key=lambda block: block.span)
    if index and sentence is paragraph.sentences[0]:
        above = blocks[index - 1]
        is_all_of_section = above.role == "heading" and len(paragraph.sentences) == 1 and index == len(blocks) - 1
        has_question = above.role == "heading" and above.prose.text.endswith("?")
        leads_in = (
            above.prose.text.endswith(":") and not document.source[above.span.end : sentence.span().start].strip()
        )
        if is_all_of_section or has_question or leads_in:
            return True
    rest = paragraph.block.prose.text[paragraph.block.prose.index_at(sentence.span().end) :]
    return bool(_LEANS_ON_IT.match(rest))


def _past_spaces(source: str, offset: int) -> int:
    while source.startswith((" ", "\t"), offset):
        offset += 1
    return offset


def _paragraph_removal(document: Document, paragraph: Paragraph) -> Edits:
    source, block = document.source, paragraph.block
    start, end = block.span
    starts_line = source[max(start - 1, 0) : start] in ("", BOM, "\n", "\r")
    has_markup = block.prose.span(0, len(block.prose.text)) != block.span
    if not document.format.has_bare_paragraphs or block.role != "paragraph" or not starts_line or has_markup:
        return ()
    if _END_OF_TEXT.match(source, end):
        return [Edit(Span(len(source[:start].rstrip()), end), "")]
    blank = _BLANK_LINES.match(source, end)
    return [Edit(Span(start, blank.end()), "")] if blank else ()
