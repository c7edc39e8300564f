"""The commit gate: it judges the messages that a shell command gives to git and to `gh pr create`."""

from dataclasses import replace

from plainly.gates.case import Case, say
from plainly.gates.change import Change, Review, review_change
from plainly.gates.events import Shell
from plainly.gates.ruling import Subject, rule_on
from plainly.gates.shell.messages import Message, find_messages
from plainly.gates.verdict import Verdict
from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.source import Span
from plainly.settings.gates import Action

_MOST_REPAIRS = 10  # Each one costs a new parse of the command.


def judge(event: Shell, case: Case) -> Verdict:
    shell, messages = event, find_messages(event.command, event.cwd)
    subjects = []
    for index in range(len(messages)):
        message = messages[index]
        action = _action_for(message, case)
        if action == "off":
            continue
        if not message.text.known:
            empty = Review(message.name, case.config.settings, "", 0, [])
            subjects.append(Subject(empty, action, say("unknown_message", name=message.name)))
            continue
        review = _review(message, case, repair=action == "deny" and case.can_repair and index < _MOST_REPAIRS)
        if review.repairs:
            if repaired := _repair(shell, messages, index, review):
                shell, messages = repaired
            else:
                review = _review(message, case, repair=False)
        subjects.append(Subject(review, action))
    return rule_on("commit", subjects, case, None if shell is event else shell)


def _action_for(message: Message, case: Case) -> Action:
    return case.gates.commit if message.name == "commit message" else case.gates.pull_request


def _review(message: Message, case: Case, *, repair: bool) -> Review:
    kind = "markdown" if message.name == "pull request body" else "commit-message"
    change = Change(message.name, case.config.settings, message.text.text, fresh=list(message.text.origins), kind=kind)
    return review_change(change, repair=repair)


def _repair(shell: Shell, messages: list[Message], index: int, review: Review) -> tuple[Shell, list[Message]] | None:
    """The repaired command, if a new parse proves that it gives the repaired message and changes no other."""
    origins = messages[index].text.origins
    edits = {
        Edit(Span(origins[span], origins[span] + span.end - span.start), text) for span, text in review.repairs.items()
    }
    repaired = replace(shell, command=apply_edits(shell.command, edits))
    found = find_messages(repaired.command, repaired.cwd)
    wanted = [review.text if place == index else message.text.text for place, message in enumerate(messages)]
    # Git refuses an empty message, so a repair must leave some of it.
    is_proven = [message.text.text for message in found] == wanted and review.text.strip()
    return (repaired, found) if is_proven else None
