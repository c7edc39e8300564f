"""Takes a passage out of its place in a file, and fits new text back in: prefixes, line ends and wrap width."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import msgspec

from plainly.oracle.document import Document
from plainly.oracle.line_syntax import LineSyntax
from plainly.oracle.outline import Block, Room
from plainly.oracle.source import LINE_END, Span
from plainly.oracle.strings.spelling import FOLDS_LINES, Spelling

LIST_MARKER = re.compile(r"[ \t]*(?:[-*+]|\d{1,3}[.)])[ \t]+")
HARD_BREAK = re.compile(r"(?:  |\\)$")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?:][\"')*_]*$")
# A wrap never falls inside a code span, a tag, a link target, an anchor or a template expression.
WORD = re.compile(
    r"(?:``[^`]{1,200}``|`[^`]{1,200}`|<[^<>]{1,200}>|\]\([^()]{1,200}\)|\{[^{}]{1,200}\}|\[\[[^\[\]]{1,200}\]\]"
    r"|[^ \t\n])+"
)
# At the start of a line, one of these opens a list, a heading, a quote, a tag or a prompt.
_OPENS_BLOCK = re.compile(
    r"(?:[-+*=_#$%|!?.~]+|\(?(?:\d+|[a-zA-Z]|[ivx]+|[IVX]+|@[\w-]*)[.)])$|[>@:<|]|```|~~~|\{%|\$\$|\[[^\]]*\]:"
)
_LONG_WORD = re.compile(r"(?<!\S)\S{40}|\]\(\S{20}")
_NARROWEST, _WIDEST = 60, 120  # Past the widest, an author breaks lines by sense and not by width.


class Frame(msgspec.Struct, frozen=True):
    """The place of a passage."""

    room: Room
    prefix: str
    wrap_prefix: str  # How the author starts a wrapped line. Markdown allows less indentation there.
    line_end: str
    column: int  # How many characters stand before the passage on its first line.
    width: int | None  # None leaves each paragraph on one line.
    sentence_lines: bool  # The author starts each sentence on a new line.
    hard_breaks: bool  # The passage has a Markdown hard line break.
    tight: bool  # It is a Markdown list item, where a blank line changes the spacing of the whole list.
    spelling: Spelling | None = None  # Of the JSON or YAML string that holds it.
    syntax: LineSyntax | None = None

    def allows_break(self, word: str, following: str) -> bool:
        return not _OPENS_BLOCK.match(following) and (not self.syntax or self.syntax.allows_break(word, following))

    def keeps_break(self, line: str, following: str) -> bool:
        return bool(self.syntax and self.syntax.keeps_break(line, following))

    def is_comment(self, line: str) -> bool:
        return bool(self.syntax and self.syntax.is_comment(line))


@dataclass
class _Part:
    """A paragraph or a list item of a passage."""

    marker: str
    lines: list[str]
    after_blank: bool


def usual_width(document: Document) -> int | None:
    """The width at which the author wraps, or None if long paragraphs stay on one line."""
    document = document.decoded
    spans = [paragraph.block.span for paragraph in document.paragraphs]
    blocks = [_wrapped_widths(document, span) for span in spans]
    wrapped = sorted(max(widths) for span, widths in zip(spans, blocks, strict=True) if _is_wrapped(document, span))
    width = max(wrapped[len(wrapped) * 3 // 4], _NARROWEST) if wrapped else document.format.usual_width
    too_long = sum(len(widths) == 1 and widths[0] > width for widths in blocks) if width else 0
    return width if too_long <= len(wrapped) else None


def width_limit(document: Document, block: Block, document_width: int | None) -> int | None:
    """The width that a fix must not push a line of this block past."""
    widest = max(_wrapped_widths(document, block.span))
    if max(widest, document_width or 0) > _WIDEST:
        return None
    if _is_wrapped(document, block.span):
        return max(widest, document_width or _NARROWEST)
    # A heading or a table cell has no width, but the comment after a line of code has.
    has_width = block.room != "line" or block.home != "page"
    return document_width if has_width and widest <= (document_width or 0) else None


def frame_of(document: Document, block: Block, document_width: int | None, room: Room, start: int) -> Frame:
    """The frame of the passage of this block that begins at the offset `start`."""
    if document.inner:
        place = document.strings.place_of(block.span)
        (own,) = document.inner.outline.blocks_at(place)
        frame = frame_of(document.inner, own, document_width, room, document.strings.from_source(start))
        return msgspec.structs.replace(frame, spelling=document.strings.spelling_at(place))
    source, span = document.source, block.span
    syntax = document.format.line_syntax
    first, *rest = LINE_END.split(span.of(source))
    lines = [first, *(line for line in rest if line.strip() and not (syntax and syntax.stands_alone(line)))]
    widest = max(_wrapped_widths(document, span))
    hard_breaks = document.format.has_hard_breaks and any(HARD_BREAK.search(line) for line in lines[:-1])
    sentence_lines = len(lines) > 1 and all(_SENTENCE_END.search(line.rstrip()) for line in lines[:-1])
    if len(lines) == 1 and room != "line" and document.format.favours_sentence_lines:
        sentence_lines = _has_sentence_lines(document)
    if room == "line" or ((sentence_lines or len(lines) == 1) and widest > (document_width or 0)):
        width = None
    else:
        width = max(widest, document_width or _NARROWEST)
    line = min(document.lines.position(span.start)[0], max(len(document.lines) - 1, 1))
    line_end = LINE_END.match(source, document.lines.span(line).end)
    return Frame(
        room=room,
        prefix=block.prefix,
        wrap_prefix=_lead(lines[1], block.prefix) if len(lines) > 1 else block.prefix,
        line_end=line_end[0] if line_end else "\n",
        column=document.lines.position(start)[1] - 1,
        width=width,
        sentence_lines=sentence_lines and not hard_breaks and (width is None or widest < _NARROWEST),
        hard_breaks=hard_breaks,
        tight=block.role == "item" and document.format.has_tight_lists,
        syntax=syntax,
    )


def take_out(source: str, frame: Frame) -> str:
    """The text of a passage as a writer sees it: no prefixes, and one line for each paragraph or list item."""
    return tidy("\n".join(_bare_lines(source, frame)), frame)


def tidy(text: str, frame: Frame) -> str:
    """One form for each text that differs only in its line wraps."""
    return "\n".join(
        "\n" * part.after_blank + part.marker + "\n".join(_unwrapped(part.lines, frame)) for part in _parts(text, frame)
    )


def is_one_paragraph(text: str) -> bool:
    return "\n\n" not in text and not any(LIST_MARKER.match(line) for line in text.split("\n"))


def fit_in(text: str, frame: Frame, old_source: str) -> str:
    """The source for a new text. A line of the old source stays whole where it can, which keeps the diff small."""
    old_lines = {tuple(WORD.findall(line)) for line in _bare_lines(old_source, frame)[:-1]}
    parts = _parts(text, frame)
    prefix = frame.wrap_prefix if len(parts) == 1 else frame.prefix
    lines: list[str] = []
    for part in parts:
        lines += [""] * part.after_blank
        marker = frame.syntax.marker_for(part.marker) if frame.syntax and part.marker else part.marker
        hang = " " * len(marker)
        for index, run in enumerate(_unwrapped(part.lines, frame)):
            if index and frame.syntax and frame.syntax.stands_alone(run):
                lines.append(run if frame.is_comment(run) else f" {run}")  # A break needs its space.
                continue
            taken = len(prefix.expandtabs(4)) + len(hang)
            wrapped = list(_wrap(run, frame, taken if lines else frame.column + len(hang), taken, old_lines))
            wrapped[-1] += run[len(run.rstrip(" ")) :]
            lines += [(hang if index or number else marker) + line for number, line in enumerate(wrapped)]
    rest = [line if frame.is_comment(line) else prefix + line if line else prefix.rstrip() for line in lines[1:]]
    source = frame.line_end.join(lines[:1] + rest)
    return frame.spelling.written(source, old_source) if frame.spelling else source


def line_widths(document: Document, span: Span) -> list[int]:
    first, last = document.lines.position(span.start)[0], document.lines.position(span.end)[0]
    return [end - start for start, end in map(document.lines.span, range(first, last + 1))]


def _wrapped_widths(document: Document, span: Span) -> list[int]:
    """A long word, such as a URL, can push its line past the width at which the author wraps."""
    widths = line_widths(document, span)
    lines = zip(widths, LINE_END.split(span.of(document.source)), strict=True)
    return [width if len(widths) == 1 or not _LONG_WORD.search(line) else 0 for width, line in lines]


@lru_cache(maxsize=1)
def _has_sentence_lines(document: Document) -> bool:
    """For a passage of one line, only the rest of the page shows that habit."""
    pairs = (pair for paragraph in document.paragraphs for pair in pairwise(paragraph.sentences))
    breaks = [bool(LINE_END.search(document.source, one.span().end, other.span().start)) for one, other in pairs]
    return sum(breaks) > 3 * breaks.count(False)


def _is_wrapped(document: Document, span: Span) -> bool:
    """Whether a line ends inside a sentence, and is long enough that it did so for lack of room."""
    lines = zip(LINE_END.split(span.of(document.source))[:-1], line_widths(document, span), strict=False)
    syntax = document.format.line_syntax
    return any(
        width >= _NARROWEST * 2 // 3
        and not (_SENTENCE_END.search(line.rstrip()) or HARD_BREAK.search(line))
        and not (syntax and syntax.keeps_break(line, ""))
        for line, width in lines
    )


def _bare_lines(source: str, frame: Frame) -> list[str]:
    first, *rest = LINE_END.split(frame.spelling.read(source) if frame.spelling else source)
    if frame.spelling and frame.spelling.style in FOLDS_LINES:  # There a blank line can be a mere wrap.
        rest = [line for line in rest if line.strip()]
    return [first, *(_without_prefix(line, frame.prefix) for line in rest)]


def _without_prefix(line: str, prefix: str) -> str:
    markers = "".join(rf"[ \t]*{re.escape(marker)}" for marker in prefix.split())
    return re.sub(rf"^(?:{markers})?[ \t]{{0,{len(prefix) - len(prefix.rstrip())}}}", "", line)


def _lead(line: str, prefix: str) -> str:
    return line[: len(line) - len(_without_prefix(line, prefix).lstrip(" \t"))]


def _parts(text: str, frame: Frame) -> list[_Part]:
    parts: list[_Part] = []
    blank = False
    lines = LINE_END.split(text.strip())
    for line in map(frame.syntax.with_markdown_marker, lines) if frame.syntax else lines:
        marker = LIST_MARKER.match(line)
        in_list = bool(parts and parts[-1].marker)
        # As in Markdown, "2024. " in the middle of a paragraph opens no list.
        if marker and parts and not (blank or in_list) and marker[0].strip()[:-1] not in ("", "1"):
            marker = None
        if not line.strip():
            blank = True
        elif marker:
            gap = bool(parts) and not in_list and not frame.tight
            indent = marker[0][: -len(marker[0].lstrip())] if in_list and len(parts[-1].marker) > 1 else ""
            parts.append(_Part(f"{indent}{marker[0].strip()} ", [line[marker.end() :]], gap))
        elif blank or not parts:
            parts.append(_Part("", [line], bool(parts)))
        else:
            parts[-1].lines.append(line)
        blank = blank and not line.strip()
    return parts


def _unwrapped(lines: list[str], frame: Frame) -> list[str]:
    """One run for each stretch between hard line breaks."""
    runs: list[list[str]] = [[]]
    for line, following in pairwise(lines):
        is_hard = (frame.hard_breaks and HARD_BREAK.search(line)) or frame.keeps_break(line, following)
        runs[-1].append(line.lstrip(" \t") if is_hard else line.strip(" \t"))
        runs += [[]] if is_hard else []
    runs[-1].append(lines[-1].strip(" \t"))
    return [" ".join(run) for run in runs]


def _wrap(run: str, frame: Frame, first_taken: int, taken: int, old_lines: set[tuple[str, ...]]) -> Iterator[str]:
    if frame.width is None and not frame.sentence_lines:
        yield run.rstrip(" ")
        return
    places = [word.span() for word in WORD.finditer(run)] or [(0, 0)]
    words = [run[start:end] for start, end in places]
    old_lengths = sorted({len(line) for line in old_lines if line}, reverse=True)
    can_end = [False, *(frame.allows_break(*pair) for pair in pairwise(words)), True]
    start, used = 0, first_taken
    while start < len(words):
        kept = next((length for length in old_lengths if tuple(words[start : start + length]) in old_lines), 0)
        end = min(start + kept, len(words)) if kept else _line_end(words, start, used, frame)
        if not kept and not frame.sentence_lines:
            # A word that cannot start a line takes the one before it along, so the line stays within its width.
            end = next((at for at in range(end, start, -1) if can_end[at]), end)
        while not can_end[end]:
            end += 1
        yield run[places[start][0] : places[end - 1][1]]
        start, used = end, taken


def _line_end(words: list[str], start: int, used: int, frame: Frame) -> int:
    used -= 1
    for index in range(start, len(words)):
        used += 1 + len(words[index])
        is_full = frame.width is not None and used > frame.width
        if index > start and (is_full or (frame.sentence_lines and _SENTENCE_END.search(words[index - 1]))):
            return index
    return len(words)
