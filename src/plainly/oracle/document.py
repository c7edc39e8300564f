"""A source text with its prose found."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from plainly.errors import PlainlyError
from plainly.limits import MAX_MARKS_IN_A_ROW, MAX_SENTENCE_CHARACTERS
from plainly.oracle.authorship.data import data_parts
from plainly.oracle.authorship.generated import generated_parts
from plainly.oracle.authorship.languages import other_languages
from plainly.oracle.authorship.legal import is_licence_text
from plainly.oracle.format import Format
from plainly.oracle.formats import outline_of, reason_to_skip, resolve_format
from plainly.oracle.outline import Block, Outline
from plainly.oracle.sentence import Sentence, sentences_of
from plainly.oracle.source import Lines, Span
from plainly.oracle.spans import SpanSet
from plainly.oracle.strings.reader import decoded_outline
from plainly.oracle.strings.string_map import StringMap
from plainly.oracle.suppression import Directive, find_directives
from plainly.settings.prose import Check

_TOO_MANY_MARKS = re.compile(rf"(?<![^\w\s])(?<!_)(?:[^\w\s]|_){{{MAX_MARKS_IN_A_ROW + 1}}}")


@dataclass(frozen=True, eq=False)
class Paragraph:
    block: Block
    sentences: list[Sentence]


@dataclass(frozen=True, eq=False)
class Document:
    source: str
    path: str
    format: Format
    outline: Outline  # It also has the blocks that the settings exempt.
    paragraphs: list[Paragraph]  # Only the blocks that rules read.
    skipped: dict[str, int]  # How many blocks are not the author's own English prose, by reason.
    strings: StringMap  # From the source to that of `decoded`.
    inner: "Document | None" = None

    @property
    def decoded(self) -> "Document":
        """With no JSON or YAML escape in its prose. Code that reads the source of a block for its markup needs this."""
        return self.inner or self

    @property
    def kind(self) -> str:
        return self.format.kind

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph.sentences]

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.source)

    @cached_property
    def directives(self) -> list[Directive]:
        return list(find_directives(self.source, self.outline.comments))

    @property
    def word_count(self) -> int:
        return sum(sentence.word_count for sentence in self.sentences)

    def narrowed(self, check: Check) -> "Document":
        """Without the blocks that only a rule of the team reads."""
        paragraphs = [one for one in self.paragraphs if is_checked(one.block, check)]
        return self if len(paragraphs) == len(self.paragraphs) else replace(self, paragraphs=paragraphs)

    def line_of(self, decoded_offset: int) -> int:
        return self.lines.position(self.strings.character_in_source(decoded_offset))[0]

    def prose_in(self, window: Span) -> str:
        """What a model can get as context. The code around a comment must not leave the machine."""
        parts = []
        for block in self.outline.blocks_at(window):
            words = block.words_in(self.source[max(block.span.start, window.start) : min(block.span.end, window.end)])
            if block.span.start < window.start:
                words[:1] = ["..."]
            if block.span.end > window.end:
                words[-1:] = ["..."]
            parts.append(" ".join(words))
        return "\n\n".join(parts).strip()

    def paragraph_at(self, offset: int) -> Paragraph | None:
        index = bisect_right(self.paragraphs, offset, key=lambda paragraph: paragraph.block.span.start) - 1
        return self.paragraphs[index] if index >= 0 and offset < self.paragraphs[index].block.span.end else None

    def sentence_at(self, offset: int) -> Sentence | None:
        """The sentence that holds an offset. Markup between two sentences belongs to the later one."""
        paragraph = self.paragraph_at(offset)
        if paragraph is None:
            return None
        index = bisect_right(paragraph.sentences, offset, key=lambda sentence: sentence.span().end)
        return paragraph.sentences[min(index, len(paragraph.sentences) - 1)]


def is_checked(block: Block, check: Check) -> bool:
    return {"heading": check.headings, "table": check.tables, "quote": check.block_quotes}.get(block.role, True)


def read_document(source: str, path: str, kind: str | None, check: Check) -> Document:
    file_format = resolve_format(path, kind, source)
    strings = strings_of(source, path, file_format.kind, check)
    if strings.strings:
        outline = decoded_outline(source, strings, path, file_format)
        # Front matter is YAML, but the user named these keys.
        named = SpanSet(() if file_format.has_cells else strings.places)
        document = _in_its_file(_document(strings.text, path, file_format, outline, check, named), source, strings)
    else:
        is_skipped = kind is None and reason_to_skip(path, source)
        outline = Outline() if is_skipped else outline_of(source, path, file_format.kind)
        document = _document(source, path, file_format, outline, check, SpanSet(()))
    for sentence in document.sentences:
        if limit := _passed_limit(sentence.text):
            line, _ = document.lines.position(sentence.span().start)
            raise PlainlyError(
                f"{path}:{line}: one sentence is over the limit of {limit}. "
                "If this is data, put it in a code block or exclude the file."
            )
    return document


def strings_of(source: str, path: str, kind: str | None, check: Check) -> StringMap:
    return StringMap(source, resolve_format(path, kind, source).strings(source, path, check.keys))


def _document(source: str, path: str, file_format: Format, outline: Outline, check: Check, named: SpanSet) -> Document:
    blocks = [block for block in outline.blocks if is_checked(block, check)]
    reasons = _reasons_to_skip(source, path, file_format, outline, blocks, named)
    paragraphs = [
        Paragraph(block, sentences)
        for block in blocks
        if block.span not in reasons and (sentences := sentences_of(block, source))
    ]
    return Document(source, path, file_format, outline, paragraphs, dict(Counter(reasons.values())), StringMap(source))


def _in_its_file(decoded: Document, source: str, strings: StringMap) -> Document:
    outline = decoded.outline.mapped(strings.to_source)
    moved = {old.span: new for old, new in zip(decoded.outline.blocks, outline.blocks, strict=True)}
    blocks = [moved[paragraph.block.span] for paragraph in decoded.paragraphs]
    paragraphs = [Paragraph(block, sentences_of(block, source)) for block in blocks]
    return replace(decoded, source=source, outline=outline, paragraphs=paragraphs, strings=strings, inner=decoded)


def _reasons_to_skip(
    source: str, path: str, file_format: Format, outline: Outline, blocks: list[Block], named: SpanSet
) -> dict[Span, str]:
    parts = {
        "data": SpanSet(part for part in data_parts(source, file_format) if not named.overlaps(part)),
        "generated": SpanSet(generated_parts(source, file_format, outline)),
    }
    reasons = {block.span: reason for reason, spans in parts.items() for block in blocks if spans.overlaps(block.span)}
    reasons |= {block.span: "legal text" for block in blocks if is_licence_text(block.prose.text)}
    rest = [block for block in blocks if block.span not in reasons]
    return reasons | {block.span: "not English" for block in other_languages(source, path, file_format, rest)}


def _passed_limit(sentence: str) -> str | None:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        return f"{MAX_SENTENCE_CHARACTERS:,} characters"
    if len(sentence) > MAX_MARKS_IN_A_ROW and _TOO_MANY_MARKS.search(sentence):
        return f"{MAX_MARKS_IN_A_ROW:,} punctuation marks in a row"
    return None
