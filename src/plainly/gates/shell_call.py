"""The gates for a shell command: its messages for git and `gh`, and the files that it writes."""

import os
import re
from dataclasses import replace
from pathlib import Path

from plainly.gates.assessment import Assessment
from plainly.gates.events import Shell
from plainly.gates.ruling import rule_on
from plainly.gates.shell.messages import Message
from plainly.gates.shell.texts import WrittenFile, find_texts, is_unreadable
from plainly.gates.shell.value import literal
from plainly.gates.situation import Situation
from plainly.gates.subjects import Subject, weigh
from plainly.gates.targets import file_target, message_target
from plainly.gates.verdict import Verdict
from plainly.oracle.finding import Edit, Finding, apply_edits
from plainly.oracle.source import Span

_MOST_REPAIRS = 10  # Each one costs a new parse of the command.

_Texts = list[Message | WrittenFile]


def judge(event: Shell, situation: Situation) -> Verdict:
    shell, subjects = _subjects(event, situation, _MOST_REPAIRS)
    if any(_is_still_in(shell.command, finding) for subject in subjects for finding in subject.assessment.fixed):
        shell, subjects = _subjects(event, situation, 0)
    return rule_on(subjects, situation, None if shell is event else shell)


def _subjects(event: Shell, situation: Situation, most_repairs: int) -> tuple[Shell, list[Subject]]:
    """The command comes back with its repairs."""
    shell, texts = event, find_texts(event.command, event.cwd)
    subjects = []
    for index in range(len(texts)):
        subject = _weigh(event, texts[index], situation, repair=index < most_repairs)
        if subject and subject.assessment.repairs:
            if repaired := _repair(shell, texts, index, subject.assessment):
                shell, texts = repaired
            else:
                subject = _weigh(event, texts[index], situation, repair=False)
        subjects += [subject] if subject else []
    return shell, subjects


def _is_still_in(command: str, fixed: Finding) -> bool:
    """Then another part of the command, such as `grep` or `sed`, can look for the words that the repair changed."""
    with_next_word = re.search(rf"{re.escape(fixed.words)}(?: \w+)?", fixed.context)
    return bool(with_next_word and with_next_word[0] in command)


def _weigh(event: Shell, found: Message | WrittenFile, situation: Situation, *, repair: bool) -> Subject | None:
    unreadable = is_unreadable(found.text)
    drafts = []
    if isinstance(found, Message):
        target = message_target(found, situation)
        drafts = [Path(os.path.realpath(path)) for path in found.drafts if literal(path).known]
    else:
        target = None if unreadable else file_target(found.path, situation)  # The end of the turn reads that file.
    if target is None or ((saved := target.saved_text()) and target.is_generated(saved)):
        return None
    change = target.change(saved, found.text.text, list(found.text.origins))
    return weigh(event, target, change, situation, repair=repair, drafts=drafts, is_unreadable=unreadable)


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
