"""Marks that are no words survive: escapes, hard breaks, the marker of an alert, labels, and emphasis with a job."""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from plainly.meaning.breach import Breach, quoted
from plainly.meaning.version import Version
from plainly.oracle.authorship.labels import is_label, is_lead_in, is_name
from plainly.oracle.document import Document
from plainly.oracle.outline import Block, Landmark, Mark
from plainly.oracle.prose import ATOM, STOP
from plainly.oracle.rules._stress import use_of
from plainly.oracle.segmentation import count_words
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.oracle.spans import SpanSet

_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]|&#?\w{2,31};")
_ALERT_BEFORE = re.compile(r"(\[![\w-]+\])[+-]?[ \t]*\Z")
_SIGNAL = re.compile(r"(?i)\W*(note|tip|hint|info|important|attention|caution|warning|danger|deprecated) ?[:!]")
_SENTENCE_GOES_ON = re.compile(r"[^:.](?:,| [a-z])")
_MILD_SIGNALS = {"note", "tip", "hint", "info"}
_COUNTED = {"note": "an inline footnote", "break in code": "a line break inside code or math"}
_LONGEST_LEAD = 200  # Of the markers on a line before a block.
_LONGEST_TERM = 4  # A longer lead-in is a sentence, and its words can change.


class _SetOff(NamedTuple):
    """Words in bold, in italics or in another element that is no link."""

    words: str
    block: Block
    mark: Mark
    extent: Span  # In the prose of the block.


def check(old: Version, new: Version) -> Iterator[Breach]:
    if not _blocks(old) or not _blocks(new):
        return
    yield from _lost_escapes(old, new)
    more_blocks = max(len(_blocks(new)) - len(_blocks(old)), 0)  # A new paragraph or item does the job of a break.
    if _hard_breaks(new) + more_blocks < _hard_breaks(old):
        yield Breach(
            "markup", "The rewrite lost a hard line break. Keep each one, with its mark at the end of the line."
        )
    if (marker := _joined_alert(new)) and not _joined_alert(old):
        yield Breach("markup", f"The rewrite joined {quoted(marker)} to its text. The marker needs a line of its own.")
    for name, was_there, is_there in zip(_COUNTED.values(), _counts(old), _counts(new), strict=True):
        if was_there != is_there:
            yield Breach("markup", f"The rewrite {'added' if is_there > was_there else 'lost'} {name}.")
    yield from _lost_labels(old, new)
    if (was := _cell_value(old)) and (now := _cell_value(new)) and was != now and not old.findings:
        yield Breach("label", f"The rewrite changed the cell {quoted(was)} to {quoted(now)}.")
    for words in _set_off_with(old, "italic", "_") & _set_off_with(new, "bold", "*") - _set_off_with(old, "bold", "*"):
        yield Breach("markup", f"The rewrite turned the italics of {quoted(words)} to bold. Keep the underscores.")
    if _loose_backticks(new) > _loose_backticks(old):
        yield Breach("markup", "The rewrite has backticks that make no code, because a letter or a quote touches them.")
    if (struck := _struck_out(new)) and not _struck_out(old):
        yield Breach("markup", f"The rewrite struck out {quoted(struck[0])}.")


def fingerprint(version: Version) -> tuple[int, bool, list[int]]:
    """What a mere change of white space can break."""
    return _hard_breaks(version), bool(_joined_alert(version)), _counts(version)


def _counts(version: Version) -> list[int]:
    kinds = [landmark.kind for landmark in _landmarks(version)]
    return [kinds.count(kind) for kind in _COUNTED]


def _blocks(version: Version) -> list[Block]:
    found = {block.span: block for span in version.spans for block in version.document.outline.blocks_at(span)}
    return list(found.values())


def _extent(version: Version) -> Span:
    return Span(version.spans[0].start, version.spans[-1].end)


def _landmarks(version: Version) -> list[Landmark]:
    landmarks = version.document.outline.landmarks
    first, last = (bisect_left(landmarks, edge, key=lambda landmark: landmark.start) for edge in _extent(version))
    return landmarks[first:last]


def _characters(version: Version) -> Iterator[tuple[str, Span]]:
    """Each character that a reader sees, with its source."""
    inside = SpanSet(version.spans)
    for prose in (block.prose for block in _blocks(version)):
        for index in range(*map(prose.index_at, _extent(version))):
            if inside.overlaps(span := prose.span(index, index + 1)):
                yield prose.text[index], span


def _lead(document: Document, offset: int) -> Span:
    line, _ = document.lines.position(offset)
    return Span(max(document.lines.span(line).start, offset - _LONGEST_LEAD), offset)


def _lost_escapes(old: Version, new: Version) -> Iterator[Breach]:
    """Many escapes are needless. One counts if its character is markup without it."""
    before, after = (Counter(_ESCAPE.findall(one.document.source, *_extent(one))) for one in (old, new))
    if lost := before - after:
        new_markup = _markup_characters(new) - _markup_characters(old)
        for escape in lost:
            if new_markup[html.unescape(escape)[-1]]:
                yield Breach("markup", f"The rewrite lost the escape {quoted(escape)}, so the character is markup now.")


def _markup_characters(version: Version) -> Counter[str]:
    source, (start, end) = version.document.source, _extent(version)
    offsets = set(range(_lead(version.document, start).start, end))
    for escape in _ESCAPE.finditer(source, start, end):
        offsets.difference_update(range(*escape.span()))
    for character, span in _characters(version):
        # `{name}`, `<name>` and `__name__` have their markup at the ends. A path or `snake_case` has none.
        has_delimiters = character == ATOM and not source[span.end - 1].isalnum()
        offsets.difference_update(range(span.start + has_delimiters, span.end - has_delimiters))
    offsets.update(landmark.start for landmark in _landmarks(version) if landmark.kind == "stray opener")
    return Counter(source[offset] for offset in offsets)


def _hard_breaks(version: Version) -> int:
    source = version.document.source
    count = sum(landmark.kind in ("hard break", "line") for landmark in _landmarks(version))
    if any(STOP in block.prose.text for block in _blocks(version)):
        count += sum(seen == STOP and span.of(source)[:3].lower() == "<br" for seen, span in _characters(version))
    return count


def _loose_backticks(version: Version) -> int:
    source = version.document.source
    return sum(kind == "stray opener" and source[start] == "`" for kind, start in _landmarks(version))


def _joined_alert(version: Version) -> str:
    document = version.document
    marker = _ALERT_BEFORE.search(document.source, *_lead(document, version.spans[0].start))
    return marker[1] if marker else ""


def _lost_labels(old: Version, new: Version) -> Iterator[Breach]:
    seen = _seen(new)
    yield from _lost_signals(_signals(old), _signals(new), seen)
    before, after = list(_set_off(old)), list(_set_off(new))
    kept = {one.words for one in after}
    still_set_off = " | ".join(one.words for one in after).casefold()
    licensed = SpanSet(finding.span for finding in old.findings)
    for one in before:
        if one.words in kept or licensed.overlaps(Span(one.mark.opener.start, one.mark.closer.end)):
            continue
        is_fixed = _has_fixed_words(one, old.document.source)
        if is_fixed and not _has(seen, one.words):
            yield Breach("label", f"The rewrite changed the label {quoted(one.words)}. Keep its words as they are.")
        elif is_fixed and _has(still_set_off, one.words.casefold()):
            yield Breach("label", f"The rewrite changed the extent of the label {quoted(one.words)}.")
        elif (
            _has(seen.casefold(), one.words.casefold())
            and not _has(still_set_off, one.words.casefold())
            and (is_fixed or _has_a_job(one, old.document.source))
        ):
            style = {"bold": "bold", "italic": "italics"}.get(one.mark.kind, "marks")
            yield Breach("markup", f"The rewrite lost the {style} of {quoted(one.words)}.")


def _seen(version: Version) -> str:
    source = version.document.source
    return " ".join(
        Sentence(block.prose, block, source).shown(*map(block.prose.index_at, _extent(version)))
        for block in _blocks(version)
    )


def _has(text: str, words: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None


def _signals(version: Version) -> dict[str, str]:
    """The word that says how grave a paragraph is, such as "Warning:". It needs no bold."""
    start = version.spans[0].start
    found = (_SIGNAL.match(block.prose.text) for block in _blocks(version) if block.span.start >= start)
    return {signal[1].casefold(): signal[1] for signal in found if signal}


def _lost_signals(old: dict[str, str], new: dict[str, str], seen: str) -> Iterator[Breach]:
    for name, word in old.items():
        is_replaced = name not in new and new.keys() - old.keys()
        if is_replaced or (name not in _MILD_SIGNALS and not _has(seen.casefold(), name)):
            yield Breach("label", f"The rewrite changed the label {quoted(word)}. Keep its words as they are.")


def _set_off(version: Version) -> Iterator[_SetOff]:
    inside = SpanSet(version.spans)
    for block in _blocks(version):
        whole = Sentence(block.prose, block, version.document.source)
        for mark in block.marks:
            if mark.kind != "link" and inside.overlaps(mark.opener):
                extent = Span(block.prose.index_at(mark.opener.end), block.prose.index_at(mark.closer.start))
                if words := whole.shown(*extent).strip(" .,:;!"):
                    yield _SetOff(words, block, mark, extent)


def _cell_value(version: Version) -> str:
    """A cell with one word holds a value or a name, such as "yes", and it has no grammar to check."""
    cell, *others = _blocks(version)
    text = cell.prose.text.strip(" .").casefold()
    return text if cell.role == "table" and not others and " " not in text and ATOM not in text else ""


def _struck_out(version: Version) -> list[str]:
    return [one.words for one in _set_off(version) if one.mark.opener.of(version.document.source) == "~~"]


def _set_off_with(version: Version, kind: str, opener: str) -> set[str]:
    """One star makes italics in Markdown, but bold in AsciiDoc."""
    source = version.document.source
    return {one.words for one in _set_off(version) if (one.mark.kind, one.mark.opener.of(source)) == (kind, opener)}


def _has_fixed_words(one: _SetOff, source: str) -> bool:
    """A reader looks for a control, or for the term that leads a paragraph, by its exact words."""
    prose = one.block.prose
    is_apart = not _SENTENCE_GOES_ON.match(prose.text, one.extent.end - 1)
    is_term = is_apart and count_words(one.words) <= _LONGEST_TERM and is_lead_in(source, prose, *one.extent)
    return is_term or is_label(prose.text, *one.extent)


def _has_a_job(one: _SetOff, source: str) -> bool:
    """The rule for emphasis can be off, so the lack of a finding does not show a job."""
    prose, kind = one.block.prose, one.mark.kind
    return (
        kind == "other"
        or is_lead_in(source, prose, *one.extent)
        or (kind == "italic" and is_name(prose.text, *one.extent))
        or use_of(prose.text, *one.extent, is_bold=kind == "bold", has_twin=False) == "job"
    )
