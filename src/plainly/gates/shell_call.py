"""The gates for a shell command: its messages for git and `gh`, and the files that it writes."""

from dataclasses import replace

from plainly.gates.assessment import Assessment
from plainly.gates.events import Shell
from plainly.gates.ruling import rule_on
from plainly.gates.shell.messages import Message
from plainly.gates.shell.texts import WrittenFile, find_texts, is_unreadable
from plainly.gates.situation import Situation
from plainly.gates.subjects import Subject, weigh
from plainly.gates.targets import file_target, message_target
from plainly.gates.verdict import Verdict
from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.source import Span

_MOST_REPAIRS = 10  # Each one costs a new parse of the command.

_Texts = list[Message | WrittenFile]


def judge(event: Shell, situation: Situation) -> Verdict:
    shell, texts = event, find_texts(event.command, event.cwd)
    subjects = []
    for index in range(len(texts)):
        subject = _weigh(event, texts[index], situation, repair=index < _MOST_REPAIRS)
        if subject and subject.assessment.repairs:
            if repaired := _repair(shell, texts, index, subject.assessment):
                shell, texts = repaired
            else:
                subject = _weigh(event, texts[index], situation, repair=False)
        subjects += [subject] if subject else []
    return rule_on(subjects, situation, None if shell is event else shell)


def _weigh(event: Shell, found: Message | WrittenFile, situation: Situation, *, repair: bool) -> Subject | None:
    unreadable = is_unreadable(found.text)
    if isinstance(found, Message):
        target = message_target(found, situation)
    else:
        target = None if unreadable else file_target(found.path, situation)  # The end of the turn reads that file.
    if target is None or ((saved := target.saved_text()) and target.is_generated(saved)):
        return None
    change = target.change(saved, found.text.text, list(found.text.origins))
    return weigh(event, target, change, situation, repair=repair, is_unreadable=unreadable)


def _repair(shell: Shell, texts: _Texts, index: int, assessment: Assessment) -> tuple[Shell, _Texts] | None:
    """The repaired command, if a new parse proves that it gives the repaired text and changes no other."""
    origins = texts[index].text.origins
    edits = {
        Edit(Span(origins[span], origins[span] + span.end - span.start), text)
        for span, text in assessment.repairs.items()
    }
    repaired = replace(shell, command=apply_edits(shell.command, edits))
    found = find_texts(repaired.command, repaired.cwd)
    wanted = [assessment.text if place == index else one.text.text for place, one in enumerate(texts)]
    # Git refuses an empty message, so a repair must leave some of it.
    is_proven = [one.text.text for one in found] == wanted and assessment.text.strip()
    return (repaired, found) if is_proven else None
