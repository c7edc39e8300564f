"""One version of a whole document, in the form in which it is compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from plainly.meaning.documents.positions import Position, depth_of_code, positions_of, rows_of, underline_of
from plainly.meaning.documents.segments import Segment, segments_of
from plainly.meaning.exact import layout_marks
from plainly.meaning.version import Version
from plainly.oracle.document import Document
from plainly.oracle.source import LINE_END

_ONLY_MARKERS = re.compile(r"(?:[-\s*+>#/|!]|\d++[.)]|\[[ xX]\])*+")
_LAST_MARKER = re.compile(r"^(?:\.++|=++|[-*]++ \[\*\])[ \t]++\Z", re.MULTILINE)  # Of an item or a title in AsciiDoc.
_MARKUP_AT_THE_START = re.compile(r"\A(?:[\s|]|\*/)+")
_INDENT = re.compile(r"[ \t]*+")
_CODE = re.compile(r"[\w(){};]")


class Edition:
    """The key of each segment is its text. A new wrap changes no prose, but each space counts in code."""

    def __init__(self, file: Document) -> None:
        self.file = file
        self.document = document = file.decoded
        self.segments = list(_segments(document))
        self._positions = positions_of(document)
        texts = {segment.span: segment.key for segment in self.segments}
        rows = [(row, hash(tuple(texts.get(cell.span) for cell in row))) for row in rows_of(document)]
        self._rows = {cell.span: content for row, content in rows for cell in row}
        self.fingerprints = {segment.span: self._fingerprint(segment) for segment in self.segments}
        self._copies = Counter(self.fingerprints.values())

    def position(self, segment: Segment) -> Position:
        if segment.block:
            return self._positions[segment.block.span]
        return Position(depth=depth_of_code(self.document, segment.span))

    def line(self, segments: Sequence[Segment], below: int = 0) -> int | None:
        """In the file. `below` counts the lines of the first segment."""
        if not segments:
            return None
        first = segments[0]
        start = first.span.start if first.block else _start_of_code(self.document, first, first.key)
        lines = self.document.lines
        return self.file.line_of(lines.span(lines.position(start)[0] + below).start if below else start)

    def text(self, segments: Sequence[Segment]) -> str:
        if len(segments) == 1:
            return segments[0].key
        return "\n\n".join(f"{self.position(one).marker} {one.key}".removeprefix(" ") for one in segments)

    def owner(self, segment: Segment) -> str:
        """The keys of the JSON or YAML string that holds it. An index changes when a list grows."""
        string = self.file.strings.string_at(segment.span)
        return ".".join(key for key in string.keys if isinstance(key, str)) if string else ""

    def has_copies(self, segment: Segment) -> bool:
        return self._copies[self.fingerprints[segment.span]] > 1

    def content(self, segment: Segment) -> str:
        """The same for two segments that need no check."""
        marks = layout_marks.fingerprint(Version(self.document, [segment.span])) if segment.block else None
        return f"{self.position(segment)}{marks}{segment.key}"

    def _fingerprint(self, segment: Segment) -> str:
        """A cell such as "yes" means something only in its row."""
        return f"{self._rows.get(segment.span, '')}{self.content(segment)}"


def _segments(document: Document) -> Iterator[Segment]:
    segments = segments_of(document, [])
    underlines = ["", *(underline_of(document, one.block) if one.block else "" for one in segments), ""]
    for segment, above, below in zip(segments, underlines, underlines[2:], strict=False):
        text = LINE_END.sub("\n", segment.span.of(document.source))
        if segment.block:
            words = segment.block.words_in(text)
            yield segment._replace(key=unicodedata.normalize("NFC", " ".join(words)))
            continue
        text = _LAST_MARKER.sub("", text) if document.format.line_syntax else text
        if _CODE.search(code := _code_of(text.removeprefix(above).rstrip().removesuffix(below))):
            yield segment._replace(key=_indent(document, segment, code) + code)


def _start_of_code(document: Document, segment: Segment, code: str) -> int:
    """Markers, or the underline of a heading, can stand before it in the segment."""
    return document.source.find(code.lstrip().partition("\n")[0], *segment.span)


def _indent(document: Document, segment: Segment, code: str) -> str:
    """Of the first line after a comment. In a page, the indent only says which list item holds the code."""
    if not document.format.is_code:
        return ""
    start = _start_of_code(document, segment, code)
    line, _ = document.lines.position(start)
    indent = _INDENT.fullmatch(document.source, document.lines.span(line).start, start)
    return indent[0] if indent else ""


def _code_of(text: str) -> str:
    """Without the markers at both ends, which belong to the prose next to it."""
    lines = text.split("\n")
    own = [index for index, line in enumerate(lines) if not _ONLY_MARKERS.fullmatch(line)]
    code = "\n".join(lines[own[0] : own[-1] + 1]) if own else ""
    return _MARKUP_AT_THE_START.sub("", code).rstrip("\t |")
