"""Reads what an agent gives to `plainly record`: passages by id, as JSON or in tags, or the whole new text."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from plainly.alignment import Alignment
from plainly.errors import PlainlyError
from plainly.meaning.documents.segments import Segment, segments_of, share
from plainly.normalizer import normalize
from plainly.normalizer.layout import LIST_MARKER, take_out
from plainly.oracle.document import Document
from plainly.oracle.source import BOM, Span
from plainly.rewrite_loop.attempt.answers import Submission, read_tags
from plainly.rewrite_loop.attempt.machine import record
from plainly.rewrite_loop.referee.leaving import Plea
from plainly.rewrite_loop.referee.state import Passage, Refusal, State

_FORM = '{"passages": {"ID": "text"}}'
_LOOKS_LIKE_JSON = re.compile(r'\s*\{\s*"')
_PASSAGES_KEY = re.compile(r"""\{\s*["'“](?:passages|leave)["'”]\s*:""")
_OPENING_TAG = re.compile(r"<(?:rewrite|leave)(?:-\d+)?\s+(?:id|words)\b")
_FENCED = re.compile(r"\s*+`{3,}+(?i:json)?\s*+(\{.*\})\s*+`{3,}+\s*+", re.DOTALL)
_OUTSIDE = "This change is outside the failing passages, so it was dropped."


class _Answer(msgspec.Struct):
    passages: dict[str, str] | msgspec.UnsetType = msgspec.UNSET
    leave: list[Plea] = []


def record_submission(states: Sequence[State], submission: str) -> list[State]:
    """A submission that cannot be read is an error, and it uses no attempt."""
    if found := _read(submission.removeprefix(BOM), states[0].original if len(states) == 1 else ""):
        return _record_by_file(states, found)
    if len(states) > 1:
        raise PlainlyError(f"A session with several files takes no whole text. Give {_FORM}. No attempt was used.")
    return [_record_whole_text(states[0], submission)]


def _read(text: str, original: str) -> Submission | None:
    """None for a whole text, which can show our forms as examples if its original does."""
    if not text.strip():
        raise PlainlyError(f"The input is empty. Give {_FORM}, or the whole new text.")
    if _OPENING_TAG.match(text.lstrip()):
        return _from_tags(text)
    # As a whole text, JSON in a fence or after a remark would use an attempt and change nothing.
    if _PASSAGES_KEY.search(text) and not _PASSAGES_KEY.search(original):
        return _from_json(fenced[1] if (fenced := _FENCED.fullmatch(text)) else text)
    is_whole_json_file = _LOOKS_LIKE_JSON.match(original) and len(text) > len(original) // 2
    if _LOOKS_LIKE_JSON.match(text) and not is_whole_json_file:
        return _from_json(text)
    return _from_tags(text) if _OPENING_TAG.search(text) and not _OPENING_TAG.search(original) else None


def _from_tags(text: str) -> Submission:
    found, broken = read_tags(text)
    if broken:
        raise PlainlyError(
            f"This tag is not whole: {broken[0]} ... "
            'Write <rewrite id="ID">TEXT</rewrite> or <leave id="ID" words="WORDS">REASON</leave>. No attempt was used.'
        )
    return found


def _from_json(text: str) -> Submission:
    try:
        answer = msgspec.json.decode(text, type=_Answer)
    except (msgspec.DecodeError, RecursionError) as error:
        raise PlainlyError(f"The input is not valid as {_FORM}: {error}. No attempt was used.") from error
    if answer.passages is msgspec.UNSET and not answer.leave:
        raise PlainlyError(f'The input is not valid as {_FORM}: it has no key "passages". No attempt was used.')
    if bare := [plea.id for plea in answer.leave if not plea.why.strip()]:
        raise PlainlyError(f'The entry of "leave" for {bare[0]} needs a reason in "why". No attempt was used.')
    return Submission(answer.passages or {}, answer.leave)


def _record_by_file(states: Sequence[State], found: Submission) -> list[State]:
    """Only a file that the submission names uses an attempt. The first of them takes each id that no file has."""
    is_open = [index for index, state in enumerate(states) if state.phase == "reworking"]
    owners = {passage.id: index for index in is_open for passage in states[index].passages}
    named = sorted({owners[key] for key in [*found.texts, *(plea.id for plea in found.pleas)] if key in owners})
    named = named or is_open[:1]

    def recorded(index: int) -> State:
        texts = {key: text for key, text in found.texts.items() if owners.get(key, named[0]) == index}
        return record(states[index], texts, [plea for plea in found.pleas if owners.get(plea.id, named[0]) == index])

    return [recorded(index) if index in named else state for index, state in enumerate(states)]


def _record_whole_text(state: State, text: str) -> State:
    if state.settings.rewrite.normalize:
        # The agent can start from the file, which does not have the safe fixes yet. That is no change of its own.
        text = normalize(text, state.path, state.settings, kind=state.kind, choose=state.in_scope).text
    best, spans = state.spliced({})
    old, new = state.read(best), state.read(text)
    passages = {old.strings.place_of(spans[passage.id]): passage for passage in state.open_passages}
    candidates, dropped = {}, []
    for segment, replacements in _changes(segments_of(old.decoded, list(passages)), segments_of(new.decoded, [])):
        if segment and segment.span in passages:
            passage = passages[segment.span]
            candidates[passage.id] = _candidate(passage, replacements, new.decoded)
        else:
            document, place = (
                (new, replacements[0].span) if replacements else (old, segment.span if segment else Span(0, 0))
            )
            words = place.of(document.decoded.source).strip()[:200]
            dropped.append(Refusal(None, document.line_of(place.start), 0, (_OUTSIDE,), words))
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
        frame = msgspec.structs.replace(passage.frame, prefix=segment.block.prefix, spelling=None)
        text = take_out(segment.span.of(document.source), frame)
        if not marker or len(segment.block.prefix) > len(passage.frame.prefix):
            parts.append(f"\n\n{marker[0].lstrip() if marker else ''}{text}")
        else:  # A passage cannot grow a sibling item, so the text joins its own item.
            parts.append(f" {text}")
    return "".join(parts).strip()
