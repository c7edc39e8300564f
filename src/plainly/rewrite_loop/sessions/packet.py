"""The JSON packet that tells a driving agent where its session stands."""

import msgspec

from plainly.oracle.finding_json import finding_json
from plainly.prompts import render
from plainly.rewrite_loop.referee.pairs import awaiting_review
from plainly.rewrite_loop.referee.state import Passage
from plainly.rewrite_loop.sessions.store import Session


def packet_of(session: Session, *, brief: bool) -> dict[str, object]:
    state = session.state
    is_open = state.phase == "reworking"
    passages = state.open_passages if is_open else []
    max_attempts = state.settings.rewrite.max_attempts
    awaiting = list(awaiting_review(state))
    next_action = render(
        "next_action.j2",
        session=session.name,
        phase=state.phase,
        ids=[passage.id for passage in passages],
        refused=state.refused,
        to_review=state.to_review,
        awaiting_review=awaiting,
        doubted=[passage.id for passage in passages if passage.doubted],
        attempts_left=max_attempts - state.attempt,
        changed=state.text != state.original,
        has_file=session.file is not None,
        brief=brief,
    )
    packet: dict[str, object] = {
        "session": session.name,
        "phase": state.phase,
        "attempt": state.attempt,
        "max_attempts": max_attempts,
        "next_action": next_action,
        "clean": state.clean,
        "blocking_count": len(state.blocking(state.findings)),
        "refused": [{"id": one.id, "line": one.line, "reasons": one.reasons} for one in state.refused],
        "passages": [_passage_json(passage) for passage in passages],
        "to_review": msgspec.to_builtins(state.to_review),
        "awaiting_review": awaiting,
    }
    if not brief or not is_open:
        packet["findings"] = list(map(finding_json, state.blocking(state.findings) if brief else state.findings))
    if not brief or not (is_open or session.file):
        packet["text"] = state.text
    return packet


def overview_of(session: Session) -> dict[str, object]:
    state = session.state
    return {
        "session": session.name,
        "phase": state.phase,
        "attempt": state.attempt,
        "max_attempts": state.settings.rewrite.max_attempts,
        "blocking_count": len(state.blocking(state.findings)),
        "path": session.file or "-",
    }


def _passage_json(passage: Passage) -> dict[str, object]:
    return {
        "id": passage.id,
        "line": passage.line,
        "text": passage.text,
        "findings": [{"rule": one.rule, "words": one.words, "message": one.message} for one in passage.findings],
        "can_split": passage.frame.room == "blocks",
        "keep": passage.keep,
        "context": passage.context,
    }
