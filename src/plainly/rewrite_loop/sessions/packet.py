"""The JSON packet that tells a driving agent where its session stands."""

import msgspec

from plainly.oracle.finding import Finding
from plainly.oracle.finding_json import finding_json
from plainly.prompts import render
from plainly.rewrite_loop.attempt.tasks import Task, tasks_of
from plainly.rewrite_loop.referee.pairs import awaiting_review
from plainly.rewrite_loop.referee.state import State, left_json
from plainly.rewrite_loop.sessions.store import Draft, Session


def packet_of(session: Session, *, brief: bool) -> dict[str, object]:
    states, is_open = session.states, session.phase == "reworking"
    tasks = [(state, task) for state in states if state.phase == "reworking" for task in tasks_of(state)]
    packet: dict[str, object] = {
        **_progress(session),
        "next_action": next_action(session, [task for _, task in tasks], " --brief" if brief else ""),
        "clean": session.clean,
        "refused": [
            {"id": one.id, "line": one.line, "reasons": one.reasons} | _named(session, state)
            for state in states
            for one in state.refused
        ],
        "passages": [_passage_json(task) | _named(session, state) for state, task in tasks if task.passage.is_open],
        "optional": [_passage_json(task) | _named(session, state) for state, task in tasks if not task.passage.is_open],
        "left": [one | _named(session, state) for state in states for one in left_json(state)],
        "safe_fixes": [one.as_json() | _named(session, state) for state in states for one in state.safe_fixes],
        "to_review": [msgspec.to_builtins(one) | _named(session, state) for state in states for one in state.to_review],
        "awaiting_review": [key for state in states for key in awaiting_review(state)],
    }
    if not brief or not is_open:
        shown = (state.blocking(state.findings) if brief else state.findings for state in states)
        packet["findings"] = [finding_json(finding) for findings in shown for finding in findings]
    if session.others:
        packet["files"] = [_file_json(draft, _has_text(draft, is_open, brief)) for draft in session.drafts]
    elif _has_text(session.drafts[0], is_open, brief):
        packet["text"] = session.state.text
    return packet


def next_action(session: Session, tasks: list[Task], flags: str, tag_suffix: str | None = None) -> str:
    """With a `tag_suffix`, it asks for tags in place of JSON."""
    return render("next_action.j2", **standing_of(session, tasks), flags=flags, suffix=tag_suffix)


def standing_of(session: Session, tasks: list[Task]) -> dict[str, object]:
    """What the next action depends on, as the values of a template."""
    states = session.states
    return {
        "session": session.name,
        "phase": session.phase,
        "ids": [task.passage.id for task in tasks if task.passage.is_open],
        "refused": any(state.refused for state in states),
        "to_review": any(state.to_review for state in states),
        "unrepaired": any(state.unrepaired for state in states),
        "left": any(state.left for state in states),
        "awaiting_review": any(map(awaiting_review, states)),
        "doubted": [task.passage.id for task in tasks if task.passage.doubted],
        "attempts_left": session.max_attempts - session.attempt,
        "changed": any(state.text != state.original for state in states),
        "has_file": session.file is not None,
    }


def overview_of(session: Session) -> dict[str, object]:
    return {**_progress(session), "path": session.file or "-", "files": len(session.drafts)}


def _progress(session: Session) -> dict[str, object]:
    return {
        "session": session.name,
        "phase": session.phase,
        "attempt": session.attempt,
        "max_attempts": session.max_attempts,
        "blocking_count": session.blocking_count,
    }


def _named(session: Session, state: State) -> dict[str, object]:
    return {"path": state.path} if session.others else {}


def _has_text(draft: Draft, is_open: bool, brief: bool) -> bool:
    return not brief or not (is_open or draft.file)


def _file_json(draft: Draft, has_text: bool) -> dict[str, object]:
    state = draft.state
    facts = {"path": state.path, "phase": state.phase, "attempt": state.attempt, "clean": state.clean}
    return {**facts, "changed": state.text != state.original, **({"text": state.text} if has_text else {})}


def _passage_json(task: Task) -> dict[str, object]:
    passage = task.passage
    return {
        "id": passage.id,
        "line": passage.line,
        "text": passage.text,
        "findings": list(map(_short_json, passage.open_findings)),
        "warnings": list(map(_short_json, task.warnings)),
        "can_split": passage.frame.room == "blocks",
        "keep": passage.keep,
        "context": passage.context,
    }


def _short_json(finding: Finding) -> dict[str, str]:
    return {"rule": finding.rule, "words": finding.words, "message": finding.instruction}
