"""The JSON packet that tells a driving agent where its session stands."""

import json

import click
import msgspec

from plainly.cli.main import CLEAN, FINDINGS
from plainly.cli.output.json_format import finding_json
from plainly.prompts import render
from plainly.rewrite_loop.referee.state import Passage
from plainly.rewrite_loop.sessions.store import Session

session_option = click.option("--session", "name", metavar="NAME", default="default", help="Keeps two drafts apart.")
brief_option = click.option(
    "--brief", is_flag=True, help='Leave out "text" and "findings" while they are of no use, to save tokens.'
)


def print_packet(session: Session, *, brief: bool) -> int:
    """Give the exit code."""
    state = session.state
    is_open = state.phase == "reworking"
    passages = state.open_passages if is_open else []
    max_attempts = state.settings.rewrite.max_attempts
    next_action = render(
        "next_action.j2",
        session=session.name,
        phase=state.phase,
        ids=[passage.id for passage in passages],
        refused=state.refused,
        to_review=state.to_review,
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
    }
    if not brief or not is_open:
        packet["findings"] = list(map(finding_json, state.blocking(state.findings) if brief else state.findings))
    if not brief or not (is_open or session.file):
        packet["text"] = state.text
    click.echo(json.dumps(packet, indent=None if brief else 2))
    return CLEAN if state.clean else FINDINGS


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
