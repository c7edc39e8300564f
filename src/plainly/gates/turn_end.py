"""Finds the errors that came into files by a route that no gate can read, such as `sed`, a script or an MCP tool."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from plainly.errors import PlainlyError
from plainly.files import decode
from plainly.gates.assessment import assess_change
from plainly.gates.observations import observe
from plainly.gates.old_text import Past, old_fingerprints
from plainly.gates.reach import read_reach
from plainly.gates.ruling import remember_file
from plainly.gates.situation import Situation, say
from plainly.gates.subjects import Subject
from plainly.gates.targets import file_target, prose_format
from plainly.gates.turn_start import TurnStart, read_turn
from plainly.project.guarded_git import GuardedRepository
from plainly.project.history import changed_files, committed_files
from plainly.terminal import printable

_MOST_FILES = 40  # A formatter can touch each file of a project, and the user waits.
_MOST_NEW_FILES = 1000  # Each is an argument of git.


class Unseen(NamedTuple):
    feedback: str = ""  # For the model.
    is_urgent: bool = False  # The gate of one of the files denies, so the turn must not end before the model knows.
    notice: str = ""  # For the user.


def find_unseen(situation: Situation) -> Unseen:
    """Each error and each directive is reported once."""
    caller, session = situation.caller, situation.session
    if (start := read_turn(caller)) is None:
        return Unseen()
    tops = read_reach(caller) + [Path(start.top)] * bool(start.top and not caller.reports_other_tools)
    subjects: list[Subject] = []
    for top in dict.fromkeys(tops):
        with suppress(PlainlyError):  # Git did not answer in time, or the turn removed the repository.
            subjects += islice(_subjects(GuardedRepository(top), start, situation), _MOST_FILES)
    directives = [one for subject in subjects for one in subject.change.added_directives]
    directives = [one for one in directives if one.fingerprint not in session.judged]
    for subject in subjects:
        remember_file(subject, session)
    faulty = [subject for subject in subjects if subject.assessment.errors]
    for subject in faulty:
        observe(situation, "write", "warned", subject.assessment.words, subject.assessment.findings)
    return Unseen(
        say("unseen", subjects=faulty) if faulty else "",
        any(subject.target.action == "deny" for subject in faulty),
        printable(say("directives", directives=directives)),
    )


def _subjects(repository: GuardedRepository, start: TurnStart, situation: Situation) -> Iterator[Subject]:
    repository.turn_off_filters()
    committed = committed_files(repository, start.time, start.commits)
    edited = {
        path: one for path, one in changed_files(repository, None, staged=False).items() if _is_after(path, start)
    }
    changed = edited | committed  # For a file in both, the old text is that before the first commit.
    commits = start.commits if str(repository.top) == start.top else [] if committed else ["HEAD"]
    past = Past([text for text in start.texts.values() if text], commits, list(changed)[:_MOST_NEW_FILES])
    formats = {path: file_format for path in changed if (file_format := prose_format(path))}
    for path in sorted(formats, key=lambda path: (not formats[path].is_documentation, path)):
        with suppress(PlainlyError):  # A file that is not text has no prose.
            if not (target := file_target(path, situation)) or start.texts.get(str(path), "") is None:
                continue
            blobs = [*changed[path].earlier, *([] if path in edited else filter(None, [committed[path].staged]))]
            contents = repository.blobs(blobs)
            versions = [decode(contents[blob], target.name) for blob in blobs]
            after = target.saved_text() if path in edited else versions.pop()
            before = start.texts.get(str(path)) or next(iter(versions), "")
            if after != before and not target.is_generated(after):
                change = target.change(before, after)
                where = Past([*past.texts, *versions[1:]], past.commits, past.new_files)
                old = old_fingerprints(change, target, situation.session, where, situation.session.judged)
                yield Subject(target, change, assess_change(change, repair=False, old=old))


def _is_after(path: Path, start: TurnStart) -> bool:
    return os.path.isfile(path) and not os.path.islink(path) and path.stat().st_mtime >= start.time
