"""Reads what an agent gives to `plainly record`: passages by id, or the whole new text."""

import re
from collections.abc import Iterator

import msgspec

from plainly.alignment import Alignment
from plainly.errors import PlainlyError
from plainly.meaning.documents.segments import Segment, segments_of, share
from plainly.normalizer import normalize
from plainly.normalizer.layout import LIST_MARKER, take_out
from plainly.oracle.document import Document
from plainly.oracle.source import BOM, Span
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.referee.state import Passage, Refusal, State

_FORM = '{"passages": {"ID": "text"}}'
_LOOKS_LIKE_JSON = re.compile(r'\s*\{\s*"')
_PASSAGES_KEY = re.compile(r"""\{\s*["'“]passages["'”]\s*:""")
_FENCED = re.compile(r"\s*+`{3,}+(?i:json)?\s*+(\{.*\})\s*+`{3,}+\s*+", re.DOTALL)
_OUTSIDE = "This change is outside the failing passages, so it was dropped."


class _Passages(msgspec.Struct):
    passages: dict[str, str]


def record_submission(state: State, submission: str) -> State:
    """A submission that cannot be read is an error, and it uses no attempt."""
    bare = submission.removeprefix(BOM)
    if not bare.strip():
        raise PlainlyError(f"The input is empty. Give {_FORM}, or the whole new text.")
    # As a whole text, JSON in a fence or after a remark would use an attempt and change nothing.
    if _PASSAGES_KEY.search(bare) and not _PASSAGES_KEY.search(state.original):
        bare = fenced[1] if (fenced := _FENCED.fullmatch(bare)) else bare
    elif not _LOOKS_LIKE_JSON.match(bare):
        return _record_whole_text(state, submission)
    try:
        return record(state, msgspec.json.decode(bare, type=_Passages).passages)
    except (msgspec.DecodeError, RecursionError) as error:
        raise PlainlyError(f"The input is not valid as {_FORM}: {error}. No attempt was used.") from error


def _record_whole_text(state: State, text: str) -> State:
    if state.settings.rewrite.normalize:
        # The agent can start from the file, which does not have the safe fixes yet. That is no change of its own.
        text = normalize(text, state.path, state.settings, kind=state.kind, choose=state.in_scope).text
    best, spans = state.spliced({})
    old, new = state.read(best), state.read(text)
    passages = {spans[passage.id]: passage for passage in state.open_passages}
    candidates, dropped = {}, []
    for segment, replacements in _changes(segments_of(old, list(passages)), segments_of(new, [])):
        if segment and segment.span in passages:
            passage = passages[segment.span]
            candidates[passage.id] = _candidate(passage, replacements, new)
        else:
            document, place = (
                (new, replacements[0].span) if replacements else (old, segment.span if segment else Span(0, 0))
            )
            line, _ = document.lines.position(place.start)
            dropped.append(Refusal(None, line, 0, (_OUTSIDE,), place.of(document.source).strip()[:200]))
    return record(state, candidates, dropped=dropped)


def _changes(old: list[Segment], new: list[Segment]) -> Iterator[tuple[Segment | None, list[Segment]]]:
    """Each old segment that changed, with the new segments that take its place. None stands for an insertion."""
    matcher = Alignment([segment.key for segment in old], [segment.key for segment in new])
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if operation == "insert":
            yield None, new[new_start:new_end]
        elif operation != "equal":
            for segment, heirs in zip(
                old[old_start:old_end], share(old[old_start:old_end], new[new_start:new_end]), strict=True
            ):
                prose = [heir for heir in heirs if heir.block] if segment.block else heirs
                if "".join(heir.key for heir in prose) != segment.key:
                    yield segment, prose
                yield from ((None, [heir]) for heir in heirs if segment.block and not heir.block)


def _candidate(passage: Passage, segments: list[Segment], document: Document) -> str:
    parts = []
    for segment in segments:
        assert segment.block is not None
        line, _ = document.lines.position(segment.span.start)
        lead = document.source[document.lines.span(line).start : segment.span.start]
        marker = LIST_MARKER.search(lead) if segment.block.role == "item" else None
        text = take_out(
            segment.span.of(document.source), msgspec.structs.replace(passage.frame, prefix=segment.block.prefix)
        )
        if not marker or len(segment.block.prefix) > len(passage.frame.prefix):
            parts.append(f"\n\n{marker[0].lstrip() if marker else ''}{text}")
        else:  # A passage cannot grow a sibling item, so the text joins its own item.
            parts.append(f" {text}")
    return "".join(parts).strip()
