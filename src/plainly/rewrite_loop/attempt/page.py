"""The page around the passages of a request. The writer needs it to know the kind of page and who acts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from plainly.oracle.source import LINE_END, Span, with_plain_line_ends
from plainly.oracle.spans import SpanSet
from plainly.rewrite_loop.attempt.tasks import Task
from plainly.rewrite_loop.referee.state import State

# In characters.
_LARGEST_WHOLE_PAGE = 20_000
_OPENING = 600
_REACH_IN_SECTION = 1200
_LONGEST_OUTLINE = 2000
_LONGEST_GAP = 300
_CUT = "[...]"


class Page:
    def __init__(self, state: State) -> None:
        text, places = state.spliced({})
        file = state.read(text)
        document, strings = file.decoded, file.strings
        self._text, self._places = document.source, {key: strings.place_of(span) for key, span in places.items()}
        self._outline, blocks = document.outline, document.outline.blocks
        self._blocks = [block.span for block in blocks]
        self._headings = [index for index, block in enumerate(blocks) if block.role == "heading"]
        # The code around a comment, and the diff below a commit message, must not leave the machine.
        self._shows_gaps = document.format.is_documentation
        self._code_cells = SpanSet(
            at for one, at in zip(strings.strings, strings.places, strict=True) if not one.is_prose
        )
        # A later attempt has few passages, so the whole page is not worth its tokens again.
        self._is_whole = not state.attempt and self._size(range(len(blocks))) <= _LARGEST_WHOLE_PAGE

    def around(self, tasks: Sequence[Task]) -> list[str | Task]:
        """The text that is only there to read, with each task in its place."""
        return list(self._parts({self._places[task.passage.id]: task for task in tasks}))

    def _parts(self, tasks: dict[Span, Task]) -> Iterator[str | Task]:
        position, following = 0, 0
        for index in self._shown(list(tasks)):
            block = self._blocks[index]
            place = next((one for one in tasks if one.overlaps(block)), None)
            if (start := place.start if place else block.start) >= position:
                yield self._gap(Span(position, start)) if index == following else self._after_cut(start)
                yield tasks[place] if place else self._prose(index)
                position = (place or block).end
            following = index + 1
        yield self._gap(Span(position, len(self._text))).rstrip() if following == len(self._blocks) else f"\n\n{_CUT}"

    def _shown(self, places: Sequence[Span]) -> list[int]:
        if self._is_whole:
            return list(range(len(self._blocks)))
        shown = set(self._within(Span(0, self._blocks[0].start + _OPENING))) | set(self._nearest_headings(places[0]))
        for place in places:
            own = self._outline.touching(place)
            section = bisect_right(self._headings, own.start)
            first = self._headings[section - 1] if section else 0
            end = self._headings[section] if section < len(self._headings) else len(self._blocks)
            near = self._within(Span(place.start - _REACH_IN_SECTION, place.end + _REACH_IN_SECTION))
            shown |= {*own, *(index for index in near if first <= index < end), *self._headings[:section][-1:]}
        return sorted(shown)

    def _nearest_headings(self, near: Span) -> Iterator[int]:
        size = 0
        for index in sorted(self._headings, key=lambda index: abs(self._blocks[index].start - near.start)):
            if (size := size + self._size([index])) > _LONGEST_OUTLINE:
                return
            yield index

    def _within(self, window: Span) -> range:
        first = bisect_left(self._blocks, window.start, key=lambda block: block.start)
        return range(first, bisect_right(self._blocks, window.end, key=lambda block: block.end))

    def _size(self, indexes: Sequence[int]) -> int:
        return sum(self._blocks[index].end - self._blocks[index].start for index in indexes)

    def _prose(self, index: int) -> str:
        block = self._outline.blocks[index]
        return " ".join(block.words_in(block.span.of(self._text)))

    def _gap(self, span: Span) -> str:
        """The markup and the code blocks between two blocks of prose."""
        if not self._shows_gaps:
            return "\n\n" if span.start else ""
        if self._code_cells.overlaps(span):
            return self._after_cut(span.end)
        text = with_plain_line_ends(span.of(self._text)).text
        if len(text) <= _LONGEST_GAP:
            return text
        head, tail = text[: _LONGEST_GAP * 2 // 3], text[-_LONGEST_GAP // 3 :]
        return "\n".join([head.rpartition("\n")[0], _CUT, tail.partition("\n")[2]])

    def _after_cut(self, start: int) -> str:
        """With the marker of the heading or the list item that follows."""
        before = self._text[max(start - _LONGEST_GAP, 0) : start]
        return f"\n\n{_CUT}\n\n{LINE_END.split(before)[-1] if self._shows_gaps else ''}"
