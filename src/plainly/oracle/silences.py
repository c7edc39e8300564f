"""Says which rules must read a paragraph again, when a memo knows the paragraph from an earlier version of the text."""

from collections import defaultdict
from collections.abc import Hashable
from typing import TypeVar

from plainly.oracle.document import Document, Paragraph
from plainly.oracle.memo import current_memo
from plainly.oracle.outline import Block
from plainly.oracle.rule import REACH, Rule
from plainly.oracle.sentence import Sentence

Unit = TypeVar("Unit", Sentence, Paragraph)


class Silences:
    """A rule that was silent on a paragraph stays silent. Each other rule runs again, so no offset can be stale."""

    def __init__(self, document: Document) -> None:
        self._memo = memo = current_memo()
        blocks = [paragraph.block for paragraph in document.paragraphs] if memo else []
        self._keys = {block.span.start: _all_in_reach(block, document.source) for block in blocks}
        # For the start of each block, the rules that objected to it. None is a new block.
        self._known = {start: memo.get(key) for start, key in self._keys.items()} if memo else {}
        self._objecting: defaultdict[int, set[str]] = defaultdict(set)

    def for_rule(self, rule: Rule, units: list[Unit]) -> list[Unit]:
        if not self._known or rule.reads_far:
            return units
        return [one for one in units if (known := self._known[one.block.span.start]) is None or rule.id in known]

    def note_problem(self, rule: Rule, block: Block) -> None:
        self._objecting[block.span.start].add(rule.id)

    def remember(self) -> None:
        """Call it after the last rule."""
        if self._memo:
            for start, key in self._keys.items():
                self._memo.put(key, frozenset(self._objecting.get(start, ())))


def _all_in_reach(block: Block, source: str) -> Hashable:
    start, end = block.span
    before, marks = source[max(start - REACH, 0) : start], [(kind, at.start - start) for kind, at, _ in block.marks]
    layout = block.role, block.room, block.prefix, block.home, block.in_columns
    return before, source[start : end + REACH], block.prose.text, layout, *marks
