"""Reads what an agent gives to `plainly record`: passages by id, or the whole new text."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import msgspec

from plainly.errors import PlainlyError
from plainly.normalizer import normalize
from plainly.oracle.document import Document
from plainly.oracle.outline import Block
from plainly.oracle.source import BOM, Span
from plainly.rewrite_loop.layout import LIST_MARKER, take_out
from plainly.rewrite_loop.referee import record
from plainly.rewrite_loop.state import Passage, Refusal, State

_FORM = '{"passages": {"ID": "text"}}'
_LOOKS_LIKE_JSON = re.compile(r'\s*\{\s*"')
_MARKERS_AND_SPACE = re.compile(r"^[ \t]*(?:(?:[-*+>#/]+|\d+[.)])(?:[ \t]+|$))+|\s", re.MULTILINE)
_OUTSIDE = "This change is outside the failing passages, so it was dropped."


class _Passages(msgspec.Struct):
    passages: dict[str, str]


class _Piece(NamedTuple):
    """A block of prose, or the source between two blocks."""

    span: Span
    block: Block | None
    key: str  # The same for two pieces that differ only in wraps and markers.


def record_submission(state: State, submission: str) -> State:
    """A submission that cannot be read is an error, and it uses no attempt."""
    bare = submission.removeprefix(BOM)
    if not bare.strip():
        raise PlainlyError(f"The input is empty. Give {_FORM}, or the whole new text.")
    if not _LOOKS_LIKE_JSON.match(bare):
        return _record_whole_text(state, submission)
    try:
        return record(state, msgspec.json.decode(bare, type=_Passages).passages)
    except msgspec.DecodeError as error:
        raise PlainlyError(f"The input is not valid as {_FORM}: {error}. No attempt was used.") from error


def _record_whole_text(state: State, text: str) -> State:
    if state.settings.rewrite.normalize:
        # The agent can start from the file, which does not have the safe fixes yet. That is no change of its own.
        text = normalize(text, state.path, state.settings, kind=state.kind, choose=state.in_scope).text
    best, spans = state.spliced({})
    old, new = state.read(best), state.read(text)
    passages = {spans[passage.id]: passage for passage in state.open_passages}
    candidates, dropped = {}, []
    for piece, replacements in _changes(_pieces(old, list(passages)), _pieces(new, [])):
        if piece and piece.span in passages:
            passage = passages[piece.span]
            candidates[passage.id] = _candidate(passage, replacements, new)
        else:
            document, place = (
                (new, replacements[0].span) if replacements else (old, piece.span if piece else Span(0, 0))
            )
            line, _ = document.lines.position(place.start)
            dropped.append(Refusal(None, line, 0, (_OUTSIDE,), place.of(document.source).strip()[:200]))
    return record(state, candidates, dropped=dropped)


def _pieces(document: Document, passages: list[Span]) -> list[_Piece]:
    """An open passage is one piece, also if an earlier attempt made several blocks of it."""
    passage_ends = dict(passages)
    pieces, position = [], 0
    for block in document.outline.blocks:
        if block.span.start >= position:
            end = passage_ends.get(block.span.start, block.span.end)
            pieces += [
                _piece(document, Span(position, block.span.start)),
                _piece(document, Span(block.span.start, end), block),
            ]
            position = end
    pieces.append(_piece(document, Span(position, len(document.source))))
    return [piece for piece in pieces if piece.key]


def _piece(document: Document, span: Span, block: Block | None = None) -> _Piece:
    text = span.of(document.source).lstrip(f"{BOM} \t\r\n")
    return _Piece(Span(span.end - len(text), span.end), block, _MARKERS_AND_SPACE.sub("", text.replace("\r", "")))


def _changes(old: list[_Piece], new: list[_Piece]) -> Iterator[tuple[_Piece | None, list[_Piece]]]:
    """Each old piece that changed, with the new pieces that take its place. None stands for an insertion."""
    matcher = SequenceMatcher(None, [piece.key for piece in old], [piece.key for piece in new], autojunk=False)
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if operation == "insert":
            yield None, new[new_start:new_end]
        elif operation != "equal":
            for piece, heirs in zip(
                old[old_start:old_end], _share(old[old_start:old_end], new[new_start:new_end]), strict=True
            ):
                prose = [heir for heir in heirs if heir.block] if piece.block else heirs
                if "".join(heir.key for heir in prose) != piece.key:
                    yield piece, prose
                yield from ((None, [heir]) for heir in heirs if heir not in prose)


def _share(old: list[_Piece], new: list[_Piece]) -> list[list[_Piece]]:
    """Give each new piece to an old one, in order, so that they have the most text in common."""
    old_grams = [_trigrams(piece.key) for piece in old]
    totals = [0.0] * len(old)
    choices: list[list[int]] = []
    for piece in new:
        grams = _trigrams(piece.key)
        best_so_far, previous = 0, []
        for index in range(len(old)):
            best_so_far = index if totals[index] > totals[best_so_far] else best_so_far
            previous.append(best_so_far)
        totals = [
            totals[before] + len(grams & other) / len(grams) for before, other in zip(previous, old_grams, strict=True)
        ]
        choices.append(previous)
    heirs: list[list[_Piece]] = [[] for _ in old]
    owner = max(range(len(old)), key=totals.__getitem__)
    for piece, previous in zip(reversed(new), reversed(choices), strict=True):
        heirs[owner].insert(0, piece)
        owner = previous[owner]
    return heirs


def _trigrams(key: str) -> set[str]:
    return {key[index : index + 3].casefold() for index in range(max(len(key) - 2, 1))}


def _candidate(passage: Passage, pieces: list[_Piece], document: Document) -> str:
    parts = []
    for piece in pieces:
        assert piece.block is not None
        line, _ = document.lines.position(piece.span.start)
        lead = document.source[document.lines.span(line).start : piece.span.start]
        marker = LIST_MARKER.search(lead) if piece.block.role == "item" else None
        text = take_out(
            piece.span.of(document.source), msgspec.structs.replace(passage.frame, prefix=piece.block.prefix)
        )
        if not marker or len(piece.block.prefix) > len(passage.frame.prefix):
            parts.append(f"\n\n{marker[0].lstrip() if marker else ''}{text}")
        else:  # A passage cannot grow a sibling item, so the text joins its own item.
            parts.append(f" {text}")
    return "".join(parts).strip()
