"""The packet as a short text, in the form that a writer gets. The skill uses it."""

from plainly.prompts import render
from plainly.rewrite_loop.attempt.tasks import Task, tag_suffix, tasks_of, with_remarks
from plainly.rewrite_loop.referee.leaving import by_reason
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.sessions.packet import next_action
from plainly.rewrite_loop.sessions.store import Session

_MOST_CHARACTERS = 12_000  # Of passage text. A host cuts the output of a command at about twice that.


def worksheet_of(session: Session) -> str:
    waiting = [state for state in session.states if state.phase == "reworking"]
    shown = _first_files(waiting)
    tasks = with_remarks([task for _, own in shown for task in own], terse=True)
    by_id = {task.passage.id: task for task in tasks}
    suffix = tag_suffix(task.all_text for task in tasks)
    return render(
        "worksheet.j2",
        session=session,
        files=[(state.path, [by_id[task.passage.id] for task in own]) for state, own in shown],
        later_files=len(waiting) - len(shown),
        # The refusal of an open passage stands with that passage.
        refused=[one for state in session.states for one in state.refused if one.id not in by_id],
        left=by_reason((state.path, one) for state in session.states for one in state.left),
        unrepaired=[(state.path, one) for state in session.states for one in state.unrepaired],
        fixes=list(dict.fromkeys(str(fix) for state in session.states for fix in state.safe_fixes)),
        suffix=suffix,
        next_action=next_action(session, tasks, " --format text", suffix),
    )


def _first_files(states: list[State]) -> list[tuple[State, list[Task]]]:
    """Whole files, because each file counts its own attempts."""
    files: list[tuple[State, list[Task]]] = []
    size = 0
    for state in states:
        size += sum(len(passage.source) for passage in state.offered_passages)
        if files and size > _MOST_CHARACTERS:
            break
        files.append((state, tasks_of(state)))
    return files
