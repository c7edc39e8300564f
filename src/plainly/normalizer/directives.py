"""Writes a directive that turns off one finding, at a place where it changes neither the page nor the program."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice

from plainly.errors import BrokenDataError
from plainly.oracle.decoded_findings import in_decoded_text
from plainly.oracle.document import Document, read_document
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.format import Format
from plainly.oracle.formats.markdown import FORMAT as MARKDOWN
from plainly.oracle.source import LINE_END, Span
from plainly.oracle.spans import SpanSet
from plainly.oracle.structure import Shift
from plainly.oracle.suppression import Suppressions
from plainly.settings import Settings

_MOST_EDGES = 12  # Each try reads the whole text.
_EDGE_OF_COMMENT = re.compile(r"\"\"\"|'''|/\*|\*/|<!--|-->|<#|#>")
_MUST_STAY_ON_TOP = re.compile(r"#!|#.*coding[:=]|<!doctype|<\?xml", re.IGNORECASE)


def suppression_of(finding: Finding, document: Document, settings: Settings) -> list[Edit]:
    """The edits, or none if no place is safe."""
    finding = in_decoded_text(finding, document)
    edits = _Places(finding, document, document.format, settings).best()
    for comment in document.format.other_comments:
        edits = edits or _Places(finding, document, document.format._replace(comment=comment), settings).best()
    if not edits and document.strings.string_at(finding.span):  # JSON has no comments, but its Markdown has.
        edits = _Places(finding, document, MARKDOWN, settings).best()
    return document.strings.all_written(edits)


class _Places:
    def __init__(self, finding: Finding, file: Document, syntax: Format, settings: Settings) -> None:
        """All places are in the decoded text. `syntax` is the format whose comment holds the directive."""
        document = file.decoded
        self._finding, self._file, self._document, self._settings = finding, file, document, settings
        self._syntax = syntax
        line_end = LINE_END.search(document.source)
        self._newline = line_end[0] if line_end else "\n"
        paragraph = document.paragraph_at(finding.span.start)
        self._block = paragraph.block if paragraph else None

    def best(self) -> list[Edit]:
        if self._finding.whole_text:
            return self._first_sound(self._on_own_line("disable-file", [len(self._document.lines) + 1, 1]))
        return self._first_sound(self._for_its_line()) or self._around_its_block()

    def _for_its_line(self) -> Iterator[list[Edit]]:
        line, file_format = self._finding.line, self._syntax
        if file_format.line_syntax:  # Between two items, a comment after a blank line would end the list.
            yield from self._on_own_line("disable-next-line", [line, self._line_with_text_above(line) + 1])
        elif line == self._first_line or file_format.is_code:
            yield from self._on_own_line("disable-next-line", [line])
        if file_format.comment[1]:
            yield from self._among_words()
        if self._block and line == self._first_line and self._file.strings.string_at(self._block.span):
            start = self._block.span.start  # The key of the string stands before it on its line.
            yield [Edit(Span(start, start), self._comment("disable-next-line") + self._newline + self._block.prefix)]

    def _among_words(self) -> Iterator[list[Edit]]:
        """For a place where a line of its own would cut a paragraph, a list or a table in two."""
        above = self._line_with_text_above(self._finding.line)
        end = self._end_of(above) if above else 0
        if any(block.role != "heading" for block in self._document.outline.blocks_at(Span(end - 1, end))):
            yield [Edit(Span(end, end), f" {self._comment('disable-next-line')}")]
        start, end = self._finding.span
        # In Markdown, a comment that opens a line turns that whole line into HTML.
        if any(map(str.isalpha, self._document.source[self._start_of_words : start])):
            yield [Edit(Span(start, start), self._comment("disable")), Edit(Span(end, end), self._comment("enable"))]

    def _around_its_block(self) -> list[Edit]:
        if not self._block:
            return []
        lines = self._document.lines
        last, _ = lines.position(self._block.span.end)
        above, below = self._edges(range(self._first_line, 0, -1)), self._edges(range(last + 1, len(lines) + 2))
        if not (opening := self._first_sound(self._on_own_line("disable", above))):
            return []
        return self._first_sound(opening + closing for closing in self._on_own_line("enable", below) if closing)

    def _edges(self, lines: range) -> Iterator[int]:
        """Of these lines, those above which a paragraph, a docstring or a block comment can start or end."""
        pairs = [(line, self._text_of(line - 1), self._text_of(line)) for line in lines if not self._cuts_a_list(line)]
        at_comments = (line for line, *texts in pairs if any(map(_EDGE_OF_COMMENT.search, texts)))
        at_gaps = (line for line, above, own in pairs if not (above.strip() and own.strip()))
        return chain(lines[:3], islice(at_comments, 2 * self._syntax.is_code), islice(at_gaps, _MOST_EDGES))

    def _on_own_line(self, name: str, lines: Iterable[int]) -> Iterator[list[Edit]]:
        needs_gaps = self._needs_gaps
        for line in filterfalse(self._cuts_a_list, lines):
            models = [text for at in (line, self._line_with_text_above(line)) if (text := self._text_of(at)).strip()]
            for margin in [""] if self._syntax.line_syntax else dict.fromkeys(map(_margin, models)):
                before, after = (
                    self._newline * bool(needs_gaps and self._text_of(at).strip()) for at in (line - 1, line)
                )
                yield self._line_above(line, before + margin + self._comment(name) + after)

    @property
    def _needs_gaps(self) -> bool:
        file_format = self._syntax
        return not (file_format.is_code or file_format.is_message or file_format.comment[1] or file_format.line_syntax)

    def _cuts_a_list(self, line: int) -> bool:
        """A comment with blank lines around it makes two lists of one."""
        if not self._needs_gaps:
            return False
        outline, lines = self._document.outline, self._document.lines
        start = lines.span(min(line, len(lines))).start
        below = outline.touching(Span(start, start)).start
        roles = [block.role for block in outline.blocks[max(below - 1, 0) : below + 1]]
        return roles == ["item", "item"]

    def _line_above(self, line: int, text: str) -> list[Edit]:
        source, lines = self._document.source, self._document.lines
        if _MUST_STAY_ON_TOP.match(self._text_of(line)) or self._text_of(line - 1).endswith("\\"):
            return []
        if line > len(lines) and self._text_of(len(lines)):
            return [Edit(Span(len(source), len(source)), self._newline + text)]
        start = lines.span(min(line, len(lines))).start
        return [Edit(Span(start, start), text + self._newline)]

    def _first_sound(self, candidates: Iterable[list[Edit]]) -> list[Edit]:
        return next((edits for edits in candidates if edits and self._is_sound(edits)), [])

    def _is_sound(self, edits: list[Edit]) -> bool:
        old, finding = self._document, self._finding
        source = apply_edits(self._file.source, self._file.strings.all_written(edits))
        try:
            new = read_document(source, old.path, old.kind, self._settings.parts_to_read).decoded
        except BrokenDataError:
            return False
        shift = Shift(edits)
        start, added = shift(finding.span.start), SpanSet(shift.new_spans)
        suppressions = Suppressions(new, {})
        return (
            len(new.directives) == len(old.directives) + len(edits)
            and suppressions.covers(finding.rule, start, new.lines.position(start)[0])
            and not (
                self._syntax.is_code and any(_is_in_a_doc_comment(span, new, self._syntax) for span in shift.new_spans)
            )
            and _prose_of(new) == _prose_of(old)
            and _landmarks_of(new, added) == _landmarks_of(old, SpanSet(()))
        )

    @property
    def _start_of_words(self) -> int:
        """On the line of the finding."""
        return max(self._document.lines.span(self._finding.line).start, self._block.span.start if self._block else 0)

    @property
    def _first_line(self) -> int:
        return self._document.lines.position(self._block.span.start)[0] if self._block else self._finding.line

    def _line_with_text_above(self, line: int) -> int:
        return next((number for number in range(line - 1, 0, -1) if self._text_of(number).strip()), 0)

    def _text_of(self, line: int) -> str:
        lines = self._document.lines
        return lines.span(line).of(self._document.source) if 1 <= line <= len(lines) else ""

    def _end_of(self, line: int) -> int:
        """Before the marks of a hard line break."""
        return self._document.lines.span(line).start + len(self._text_of(line).rstrip(" \t\\"))

    def _comment(self, name: str) -> str:
        opener, closer = self._syntax.comment
        return f"{opener}plainly-{name} {self._finding.rule}{closer}"


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _is_in_a_doc_comment(directive: Span, document: Document, syntax: Format) -> bool:
    """In a docstring or a block comment, the readers of the API would see the directive."""
    opens = (one.start for one in document.outline.landmarks if one.kind == "comment" and one.start < directive.end)
    return not document.source.startswith(syntax.comment[0].strip(), max(opens, default=0))


def _prose_of(document: Document) -> list[tuple[str, list[str]]]:
    return [(block.role, block.prose.text.split()) for block in document.outline.blocks]


def _landmarks_of(document: Document, directives: SpanSet) -> list[str]:
    kept = (one for one in document.outline.landmarks if not directives.contains(Span(one.start, one.start + 1)))
    return [landmark.kind for landmark in kept if landmark.kind not in ("comment", "string")]
