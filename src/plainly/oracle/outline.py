"""What each format gives the oracle: the blocks of prose, and the structure around them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from plainly.oracle.prose import Prose
from plainly.oracle.source import Span

Role = Literal["paragraph", "item", "subject", "heading", "table", "quote"]

Room = Literal["line", "lines", "blocks"]
"""What can take the place of a block: one line, one wrapped paragraph, or several paragraphs and lists."""

Home = Literal["page", "comment", "contract"]
"""A contract is the summary or an entry of a doc comment. It says what code does, also in the form of an order."""


class Mark(NamedTuple):
    """Inline markup around prose, as the source spans of its two delimiters."""

    kind: Literal["italic", "bold", "link", "other"]
    opener: Span
    closer: Span

    @property
    def span(self) -> Span:
        return Span(self.opener.start, self.closer.end)


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph of prose. A failing block is a passage for the rewrite loop."""

    prose: Prose
    span: Span  # With the inline markup at both ends, and without a list marker or a comment marker.
    role: Role = "paragraph"
    room: Room = "blocks"
    prefix: str = ""  # What must start each further line, such as "   ", "> " or "# ".
    marks: tuple[Mark, ...] = ()
    home: Home = "page"
    in_columns: bool = False  # Spaces or drawn borders align it with other text, so its width must stay.

    def words_in(self, source_part: str) -> list[str]:
        """The words of a part of its source, without the markers that start its further lines."""
        return source_part.replace(f"\n{self.prefix.rstrip()}", "\n").split()


class Landmark(NamedTuple):
    """A piece of structure that a change of the prose must leave as it is: a fence, a heading, a run of code.

    Only its start counts. The kinds "list" and "item" are the only ones that a rewrite can add.
    """

    kind: str
    start: int


@dataclass(slots=True)
class Outline:
    blocks: list[Block] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)  # Where a directive can stand, without the comment markers.

    def touching(self, span: Span) -> range:
        """The indexes of the blocks that have a part of this span."""
        first = bisect_right(self.blocks, span.start, key=lambda block: block.span.end)
        return range(first, bisect_left(self.blocks, span.end, key=lambda block: block.span.start))

    def blocks_at(self, span: Span) -> list[Block]:
        return [self.blocks[index] for index in self.touching(span)]

    def extend(self, other: "Outline") -> None:
        self.blocks += other.blocks
        self.landmarks += other.landmarks
        self.comments += other.comments

    def mapped(self, to_source: Callable[[int], int]) -> "Outline":
        """The outline of an excerpt, in the offsets of the text that the excerpt came from."""

        def move(span: Span) -> Span:
            return Span(to_source(span.start), to_source(span.end))

        def move_block(block: Block) -> Block:
            marks = tuple(Mark(kind, move(opener), move(closer)) for kind, opener, closer in block.marks)
            return replace(block, prose=block.prose.mapped(to_source), span=move(block.span), marks=marks)

        return Outline(
            [move_block(block) for block in self.blocks],
            [Landmark(kind, to_source(start)) for kind, start in self.landmarks],
            [move(comment) for comment in self.comments],
        )
