"""The prose in the comments of a source file. A lexer finds the comments, and this package reads them."""

import re
import zlib
from collections.abc import Iterable

from plainly.oracle.markup.comments.body import read_body
from plainly.oracle.markup.comments.dialect import COMMON, Dialect
from plainly.oracle.markup.comments.expectations import comments_that_compile, own_prefixes
from plainly.oracle.markup.comments.frames import Comment, frames_of
from plainly.oracle.outline import Landmark, Outline
from plainly.oracle.source import Span

# Text in a comment that a compiler can still act on: a joined line, an escape of Java, a line end of Unicode.
_LIVE_IN_COMMENT = re.compile(r"(?:\\|\?\?/)[ \t]*$|\\u|[\x85\u2028\u2029]", re.MULTILINE)
_BLOCK_OPENER = re.compile(r"/\*")
_LIVE_IN_DOCSTRING = re.compile(r"\\.", re.DOTALL)


def outline_of_comments(source: str, comments: Iterable[Span], suffix: str, dialect: Dialect = COMMON) -> Outline:
    """`comments` are in source order and have their markers.

    The landmarks hold a digest of each run of code, so a rewrite that changes any code also changes the landmarks.
    """
    outline, position = Outline(), 0
    frames = list(dialect.refine(source, list(frames_of(source, comments, dialect.line_marker))))
    prefixes = own_prefixes(source)
    code_in_comments = comments_that_compile(source, frames, suffix)
    for frame in (frame for index, frame in enumerate(frames) if index not in code_in_comments):
        outline.landmarks += [*_code(source, position, frame.span.start), Landmark("comment", frame.span.start)]
        outline.landmarks += _live_text(source, frame, dialect)
        if frame.part_of:
            outline.landmarks.append(Landmark(frame.part_of, frame.span.start))
        outline.extend(read_body(source, frame, suffix, prefixes, dialect))
        position = frame.span.end
    outline.landmarks += _code(source, position, len(source))
    return outline


def _code(source: str, start: int, end: int) -> list[Landmark]:
    code = source[start:end].lstrip()
    digest = zlib.crc32(code.rstrip().encode(errors="surrogatepass"))
    return [Landmark(f"code {digest:08x}", end - len(code))] if code else []


def _live_text(source: str, frame: Comment, dialect: Dialect) -> list[Landmark]:
    live = _LIVE_IN_DOCSTRING if frame.style == "docstring" else _LIVE_IN_COMMENT
    matches = [match for pattern in (live, dialect.live) for match in pattern.finditer(source, *frame.span)]
    if source.startswith("/*", frame.span.start):  # Where comments nest, it would leave the last one of a file open.
        matches += _BLOCK_OPENER.finditer(source, frame.span.start + 2, frame.span.end)
    return [Landmark(f"escape {match[0]}", match.start()) for match in matches]
