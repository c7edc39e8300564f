"""The sentence, which is what most rules read."""

from dataclasses import dataclass
from functools import cached_property

from plainly.oracle.finding import Edit
from plainly.oracle.language import Parse, parse
from plainly.oracle.literals import QUOTATION
from plainly.oracle.memo import remembered
from plainly.oracle.outline import Block
from plainly.oracle.prose import ATOM, Prose
from plainly.oracle.segmentation import count_words, sentence_ranges
from plainly.oracle.source import Span


@dataclass(frozen=True, eq=False)
class Sentence:
    """Each `start` and `end` here is an index into `text`, where a quotation is one atom."""

    prose: Prose
    block: Block
    source: str  # The whole document.

    @property
    def text(self) -> str:
        return self.prose.text

    @property
    def parse(self) -> Parse:
        return parse(self.text)

    @cached_property
    def word_count(self) -> int:
        return count_words(self.text)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        return self.prose.span(start, len(self.text) if end is None else end)

    def shown(self, start: int = 0, end: int | None = None) -> str:
        """The words for a message: on one line, and with each atom spelled out."""
        pieces = self.text[start:end].split(ATOM)
        shown, index = [pieces[0]], start + len(pieces[0])
        for piece in pieces[1:]:
            shown += [" ".join(self.span(index, index + 1).of(self.source).split()), piece]
            index += 1 + len(piece)
        return "".join(shown)

    def has_markup(self, start: int, end: int) -> bool:
        """Whether hidden markup, such as one end of a link, lies between these characters."""
        return self.prose.ends[start : end - 1] != self.prose.starts[start + 1 : end] and any(
            self.prose.ends[index] < self.prose.starts[index + 1] for index in range(start, end - 1)
        )

    def replace(self, start: int, end: int, text: str) -> Edit | None:
        """An edit of these characters, or None if it would remove markup or an atom."""
        if ATOM in self.text[start:end] or self.has_markup(start, end):
            return None
        return Edit(self.span(start, end), text)


def sentences_of(block: Block, source: str) -> list[Sentence]:
    return [
        Sentence(block.prose.slice(*extent).substitute(QUOTATION, lambda _: ATOM), block, source)
        for extent in _extents_in(block.prose.text)
    ]


@remembered
def _extents_in(text: str) -> list[Span]:
    return list(sentence_ranges(text))
