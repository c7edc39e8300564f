"""Cuts two versions of a page into pairs of a passage and its edit."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plainly.files import read_text
from plainly.meaning.documents.edition import Edition
from plainly.meaning.documents.pairing import counterparts
from plainly.meaning.documents.segments import Segment
from plainly.oracle.document import Document, read_document
from plainly.oracle.engine import judge
from plainly.oracle.source import Span
from plainly.settings import Settings


class Pair(NamedTuple):
    arm: str
    page: str
    lines: range  # In the original, from 0.
    original: str
    edit: str
    had_error: bool = True


def page_names(folder: Path) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths if not any(part.startswith(".") for part in path.parts))


def versions(originals: Path, edited: Path) -> Iterator[tuple[str, Document, Document]]:
    """For each file that both folders have."""
    for name in page_names(originals):
        if (edited / name).is_file():
            old, new = (
                read_document(read_text(folder / name), name, None, Settings().check) for folder in (originals, edited)
            )
            yield name, old, new


def errors_in(document: Document) -> list[Span]:
    return [finding.span for finding in judge(document, Settings()).findings if finding.severity == "error"]


def pairs_of(originals: Path, arm: str, edited: Path) -> Iterator[Pair]:
    """One pair for each paragraph, list item or comment whose words changed."""
    for name, old, new in versions(originals, edited):
        before, after = Edition(old), Edition(new)
        errors = errors_in(old)
        for olds, news, _ in counterparts(before, after):
            # A new paragraph alone has no original to read it against.
            if olds and olds[0].block and before.text(olds).split() != after.text(news).split():
                (lines, original), (_, edit) = _whole_lines(old, olds), _whole_lines(new, news)
                had_error = any(Span(olds[0].span.start, olds[-1].span.end).overlaps(span) for span in errors)
                yield Pair(arm, name, lines, original, edit, had_error)


def _whole_lines(document: Document, segments: Sequence[Segment]) -> tuple[range, str]:
    if not segments:
        return range(0), ""
    first, last = (document.lines.position(offset)[0] for offset in (segments[0].span.start, segments[-1].span.end))
    return range(first - 1, last), document.source[document.lines.span(first).start : document.lines.span(last).end]
