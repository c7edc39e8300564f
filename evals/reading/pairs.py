"""Cuts two versions of a page into pairs of a passage and its edit."""

import itertools
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from plainly.files import read_text
from plainly.oracle.document import read_document
from plainly.settings.prose import Check


class Pair(NamedTuple):
    arm: str
    page: str
    lines: range  # In the original, from 0.
    original: str
    edit: str


def pairs_of(originals: Path, arm: str, edited: Path) -> Iterator[Pair]:
    """For each file that both folders have."""
    for path in sorted(path for path in originals.rglob("*") if path.is_file()):
        name = path.relative_to(originals).as_posix()
        if (edited / name).is_file():
            yield from _pairs_in(arm, name, read_text(path), read_text(edited / name))


def _pairs_in(arm: str, name: str, old_text: str, new_text: str) -> Iterator[Pair]:
    document = read_document(old_text, name, None, Check())
    extents = [[document.lines.position(offset)[0] for offset in block.span] for block in document.outline.blocks]
    inner_lines = {line for first, last in extents for line in range(first, last)}  # A cut before them splits a block.
    old, new = old_text.split("\n"), new_text.split("\n")
    cuts = {0: 0}  # From a line of the original to its place in the edit.
    for start, new_start, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
        cuts |= {start + step: new_start + step for step in range(size + 1) if start + step not in inner_lines}
    edges = sorted(cuts)
    for start, end in itertools.pairwise(edges):
        before, after = "\n".join(old[start:end]), "\n".join(new[cuts[start] : cuts[end]])
        if before != after:
            yield Pair(arm, name, range(start, end), before, after)
