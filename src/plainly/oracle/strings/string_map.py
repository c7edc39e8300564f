"""The strings of one file that hold prose, and the map between that file and its decoded text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from plainly.oracle.finding import Edit
from plainly.oracle.source import Span
from plainly.oracle.strings.decoding import Decoding
from plainly.oracle.strings.spelling import Spelling, Style, escapes_in, spelling_of
from plainly.oracle.strings.syntax import KeyPath

_BETWEEN_CELLS = "\n\n"


class String(NamedTuple):
    span: Span  # Without its quotes.
    style: Style
    indent: int = 0  # Of its further lines in the file.
    line_break: str = ""  # For a list of lines: the source that ends one and starts the next.
    cell: int | None = None  # In a notebook, from 1.
    cell_type: str = "markdown"
    keys: KeyPath = ()  # Outside a notebook.

    @property
    def is_prose(self) -> bool:
        """Another cell is there only so that the guard can compare it."""
        return self.cell_type == "markdown"


class StringMap(Decoding):
    """The decoded text is the file with these strings unescaped. Of a notebook, it keeps nothing but the cells.

    With no strings, each method gives back what it gets.
    """

    def __init__(self, source: str, strings: Sequence[String] = ()) -> None:
        self.source, self.strings = source, strings
        self._has_cells = any(string.cell for string in strings)
        super().__init__(source, self._escapes())
        self.places = [self.place_of(string.span) for string in strings]  # In the decoded text.
        self._spelling = cache(lambda string: spelling_of(source, string.span, string.style, string.line_break))

    def string_at(self, place: Span) -> String | None:
        """The string that holds all of this part of the decoded text."""
        index = bisect_right(self.places, place.start, key=lambda one: one.start) - 1
        return self.strings[index] if index >= 0 and self.places[index].contains(place) else None

    def spelling_at(self, place: Span) -> Spelling | None:
        return self._spelling(string) if (string := self.string_at(place)) else None

    def written(self, edit: Edit) -> Edit | None:
        """The edit of the file for an edit of the decoded text. None if the file cannot hold it."""
        span = self.source_of(edit.span)
        if (string := self.string_at(edit.span)) is None:
            is_outside = not self._has_cells and not self._touches_a_string(edit.span)
            return Edit(span, edit.text) if is_outside else None
        spelling = self._spelling(string)
        # Only the first character of a scalar can be an indicator.
        opener = "" if span.start == string.span.start else "."
        if not string.is_prose or spelling.mark_that_breaks(opener + edit.text, edit.span.of(self.text)):
            return None
        return Edit(span, spelling.written(edit.text, span.of(self.source)))

    def all_written(self, edits: Sequence[Edit]) -> list[Edit]:
        """For edits that apply together or not at all."""
        written = [one for edit in edits if (one := self.written(edit))]
        return written if len(written) == len(edits) else []

    def read(self, edit: Edit) -> Edit:
        """The reverse of `written`."""
        place = self.place_of(edit.span)
        return Edit(place, spelling.read(edit.text) if (spelling := self.spelling_at(place)) else edit.text)

    def _touches_a_string(self, place: Span) -> bool:
        index = bisect_right(self.places, place.start, key=lambda one: one.end)
        return index < len(self.places) and self.places[index].start < place.end

    def _escapes(self) -> Iterator[Edit]:
        position = 0
        for string in self.strings:
            if self._has_cells:
                title = "" if string.is_prose else f"{string.cell_type} cell{_BETWEEN_CELLS}"
                yield Edit(Span(position, string.span.start), _BETWEEN_CELLS + title)
            yield from escapes_in(self.source, string.span, string.style)
            position = string.span.end
        if self._has_cells:
            yield Edit(Span(position, len(self.source)), _BETWEEN_CELLS)
