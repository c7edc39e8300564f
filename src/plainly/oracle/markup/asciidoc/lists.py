"""Knows which lists are open at each line. In AsciiDoc, the markers give the nesting, and the indent does not."""

from plainly.oracle.markup.asciidoc.syntax import Item
from plainly.oracle.markup.indented_blocks import Line


class OpenLists:
    def __init__(self) -> None:
        self._names: list[str] = []
        self._after_gap = False
        self._is_continued = False
        self.awaits_text = False  # A term has no description yet. The next lines give it, with any indent.

    def __len__(self) -> int:
        return len(self._names)

    def has_sibling(self, item: Item) -> bool:
        return item.list_name in self._names

    def would_hold(self, line: Line) -> bool:
        """Whether a paragraph that starts with this line belongs to the last item."""
        return bool(self._names) and (self._is_continued or self.awaits_text or not self._after_gap or line.indent > 0)

    def pass_blank_line(self) -> None:
        self._after_gap = True

    def pass_continuation(self) -> None:
        """After a blank line, the plus sign goes back to the outer list."""
        if self._after_gap and not self.awaits_text:
            del self._names[1:]
        self._after_gap, self._is_continued, self.awaits_text = False, True, False

    def pass_metadata(self) -> None:
        """A title, an attribute entry or a list of attributes."""
        if self._after_gap and not self._is_continued and not self.awaits_text:
            self._names.clear()
        self._after_gap = False

    def pass_comment(self) -> None:
        """It uses up a plus sign, so a delimited block after it is outside the list."""
        self.pass_metadata()
        self._is_continued = False

    def pass_include(self) -> None:
        self._is_continued = self.awaits_text = False

    def open_item(self, item: Item) -> bool:
        """Whether it is the first of its list."""
        if item.list_name == "callout" and not self.has_sibling(item):
            self.pass_metadata()
        is_first = not self.has_sibling(item)
        if not is_first:
            del self._names[self._names.index(item.list_name) :]
        self._names.append(item.list_name)
        self._after_gap, self._is_continued, self.awaits_text = False, False, not item.text.text
        return is_first

    def open_block(self, line: Line, *, is_delimited: bool = False) -> None:
        """A block that does not belong to the last item ends all lists."""
        if not (self._is_continued if is_delimited else self.would_hold(line)):
            self._names.clear()
        self._after_gap = self._is_continued = self.awaits_text = False
