"""The commit gate: it judges the messages that a shell command gives to git and to `gh pr create`."""

from dataclasses import replace

from plainly.gates.assessment import Assessment, TextChange, assess_change
from plainly.gates.denials import Subject, rule_on
from plainly.gates.events import Shell
from plainly.gates.shell.messages import Message, find_messages
from plainly.gates.situation import Situation, say
from plainly.gates.verdict import Verdict
from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.source import Span
from plainly.settings.gates import Action

_MOST_REPAIRS = 10  # Each one costs a new parse of the command.


def judge(event: Shell, situation: Situation) -> Verdict:
    shell, messages = event, find_messages(event.command, event.cwd)
    subjects = []
    for index in range(len(messages)):
        message = messages[index]
        action = _action_for(message, situation)
        if action == "off":
            continue
        if not message.text.known:
            empty = Assessment(message.name, situation.config.settings, "", 0, [])
            subjects.append(Subject(empty, action, say("unknown_message", name=message.name)))
            continue
        assessment = _assess(
            message, situation, repair=action == "deny" and situation.can_repair and index < _MOST_REPAIRS
        )
        if assessment.repairs:
            if repaired := _repair(shell, messages, index, assessment):
                shell, messages = repaired
            else:
                assessment = _assess(message, situation, repair=False)
        subjects.append(Subject(assessment, action))
    return rule_on("commit", subjects, situation, None if shell is event else shell)


def _action_for(message: Message, situation: Situation) -> Action:
    return situation.gates.commit if message.name == "commit message" else situation.gates.pull_request


def _assess(message: Message, situation: Situation, *, repair: bool) -> Assessment:
    kind = "markdown" if message.name == "pull request body" else "commit-message"
    change = TextChange(
        message.name, situation.config.settings, message.text.text, fresh=list(message.text.origins), kind=kind
    )
    return assess_change(change, repair=repair)


def _repair(
    shell: Shell, messages: list[Message], index: int, assessment: Assessment
) -> tuple[Shell, list[Message]] | None:
    """The repaired command, if a new parse proves that it gives the repaired message and changes no other."""
    origins = messages[index].text.origins
    edits = {
        Edit(Span(origins[span], origins[span] + span.end - span.start), text)
        for span, text in assessment.repairs.items()
    }
    repaired = replace(shell, command=apply_edits(shell.command, edits))
    found = find_messages(repaired.command, repaired.cwd)
    wanted = [assessment.text if place == index else message.text.text for place, message in enumerate(messages)]
    # Git refuses an empty message, so a repair must leave some of it.
    is_proven = [message.text.text for message in found] == wanted and assessment.text.strip()
    return (repaired, found) if is_proven else None
