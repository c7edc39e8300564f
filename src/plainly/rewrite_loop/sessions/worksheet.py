"""The packet as a short text, in the form that a writer gets. The skill uses it."""

from plainly.oracle.rule_set import RuleSet
from plainly.prompts import render
from plainly.rewrite_loop.attempt.tasks import Task, place_of, tag_suffix, tasks_of
from plainly.rewrite_loop.referee.leaving import by_reason
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.sessions.packet import next_action
from plainly.rewrite_loop.sessions.store import Session

_MOST_CHARACTERS = 12_000  # Of passage text. A host cuts the output of a command at about twice that.


def worksheet_of(session: Session) -> str:
    waiting = [state for state in session.states if state.phase == "reworking"]
    shown = _first_files(waiting)
    tasks = [task for _, own in shown for task in own]
    ids = {task.passage.id for task in tasks}
    suffix = tag_suffix(task.all_text for task in tasks)
    return render(
        "worksheet.j2",
        session=session,
        files=[(state.path, own) for state, own in shown],
        rules=_rules_of(shown),
        later_files=len(waiting) - len(shown),
        # The refusal of an open passage stands with that passage.
        refused=[one for state in session.states for one in state.refused if one.id not in ids],
        left=by_reason((state.path, one) for state in session.states for one in state.left),
        unrepaired=[(state.path, one) for state in session.states for one in state.unrepaired],
        fixes=_fixes_of([state for state, _ in shown] or session.states),
        suffix=suffix,
        next_action=next_action(session, tasks, " --format text", suffix),
    )


def _fixes_of(states: list[State]) -> list[str]:
    """Each one once, whatever its case."""
    return list({str(fix).casefold(): str(fix) for state in states for fix in state.safe_fixes}.values())


def _rules_of(files: list[tuple[State, list[Task]]]) -> list[str]:
    """Each rule that the passages break, once. Only the message of a word list has its replacement."""
    statements = []
    for state, tasks in files:
        rules = RuleSet.of(state.settings)
        for finding in (one for task in tasks for one in (*task.passage.open_findings, *task.warnings)):
            rule = rules.get(finding.rule)
            if finding.is_teams:
                statements.append(f'At "{place_of(finding)}": {finding.instruction}')
            elif rule is None or rule.word_list:
                statements.append(finding.message)
            else:
                statements.append(
                    f"{rule.summary} {rule.limit(state.settings).statement}" if rule.limit else rule.summary
                )
    return list(dict.fromkeys(statements))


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
