"""What an arm did to the pages, in numbers that need no reader."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from evals.reading.editing import EFFORT, Effort
from evals.reading.pairs import errors_in, versions
from plainly.alignment import Alignment
from plainly.files import read_text
from plainly.oracle.document import Document

SIZES = "sizes.jsonl"


class PageSizes(msgspec.Struct, frozen=True):
    page: str
    words: int
    changed_words: int
    errors_before: int
    errors_after: int


class ArmSizes(msgspec.Struct, frozen=True):
    arm: str
    pages: list[PageSizes]
    effort: Effort | None  # None for a copy that the command `edit` did not make.


def sizes_of(originals: Path, arm: str, edited: Path) -> ArmSizes:
    effort = msgspec.json.decode(read_text(edited / EFFORT), type=Effort) if (edited / EFFORT).is_file() else None
    return ArmSizes(arm, list(_pages(originals, edited)), effort)


def _pages(originals: Path, edited: Path) -> Iterator[PageSizes]:
    for name, old, new in versions(originals, edited):
        words = _words(old)
        steps = Alignment(words, _words(new)).get_opcodes()
        changed = sum(max(end - start, new_end - at) for kind, start, end, at, new_end in steps if kind != "equal")
        yield PageSizes(name, len(words), changed, len(errors_in(old)), len(errors_in(new)))


def _words(document: Document) -> list[str]:
    """Those of the prose, so that a new line wrap counts for nothing."""
    return [word for block in document.outline.blocks for word in block.prose.text.split()]
