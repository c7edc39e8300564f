"""Finds the errors that came into files by a route that no gate can read, such as `sed`, a script or an MCP tool."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plainly.errors import PlainlyError
from plainly.files import decode
from plainly.gates.assessment import assess_change
from plainly.gates.observations import observe
from plainly.gates.old_text import Past, old_fingerprints
from plainly.gates.ruling import remember_file
from plainly.gates.situation import Situation, say
from plainly.gates.subjects import Subject
from plainly.gates.targets import Target, file_target
from plainly.gates.turn_start import TurnStart
from plainly.project.file_formats import format_of_file
from plainly.project.guarded_git import GuardedRepository
from plainly.project.history import changed_files, committed_files
from plainly.terminal import printable

_SECONDS = 8  # A formatter can touch each file of a project, and the user waits.
_MOST_CHARACTERS = 300_000
_MOST_NEW_FILES = 1000  # Each is an argument of git.


class Unseen(NamedTuple):
    feedback: str = ""  # For the model.
    urgent: Sequence[str] = ()  # The files whose gate denies. The turn must not end before the model knows.
    notice: str = ""  # For the user.


def find_unseen(start: TurnStart | None, reach: list[Path], situation: Situation) -> Unseen:
    """Each error and each directive is reported once."""
    caller, session = situation.caller, situation.session
    if start is None:
        return Unseen()
    tops = reach + [Path(start.top)] * bool(start.top and not caller.reports_other_tools)
    subjects: list[Subject] = []
    deadline = time.monotonic() + _SECONDS
    for top in dict.fromkeys(tops):
        with suppress(PlainlyError):  # Git did not answer in time, or the turn removed the repository.
            subjects.extend(_TurnChanges(top, start, situation).subjects(deadline))
    directives = [one for subject in subjects for one in subject.change.added_directives]
    directives = [one for one in directives if one.fingerprint not in session.judged]
    for subject in subjects:
        remember_file(subject, session)
    faulty = [subject for subject in subjects if subject.assessment.errors]
    for subject in faulty:
        observe(situation, "write", "warned", subject.assessment.words, subject.assessment.findings)
    return Unseen(
        say("unseen", subjects=faulty) if faulty else "",
        [subject.target.name for subject in faulty if subject.target.action == "deny"],
        printable(say("directives", directives=directives)),
    )


class _TurnChanges:
    """The files of one repository that this turn edited or committed."""

    def __init__(self, top: Path, start: TurnStart, situation: Situation) -> None:
        self._repository = repository = GuardedRepository(top)
        self._start, self._situation = start, situation
        repository.turn_off_filters()
        committed = committed_files(repository, start.time, start.commits)
        edited = changed_files(repository, None, staged=False)
        self._edited = {path: edited[path] for path in edited if self._was_touched(path)}
        self._changed = self._edited | committed  # For a file in both, the old text is that before the first commit.
        self._commits = start.commits if str(top) == start.top else [] if committed else ["HEAD"]

    def subjects(self, deadline: float) -> Iterator[Subject]:
        formats = {path: file_format for path in self._changed if (file_format := format_of_file(path))}
        for path in sorted(formats, key=lambda path: (not formats[path].is_documentation, path)):
            if time.monotonic() > deadline:
                return
            with suppress(PlainlyError):  # A file that is not text has no prose.
                if (target := file_target(path, self._situation)) and (subject := self._subject(path, target)):
                    yield subject

    def _subject(self, path: Path, target: Target) -> Subject | None:
        drafts, (earlier, last) = self._start.texts, self._changed[path]
        after = target.saved_text() if path in self._edited or not last else self._texts([last], target)[0]
        versions = self._texts(earlier, target)
        before = drafts.get(str(path), next(iter(versions), ""))
        if before in (None, after) or target.is_generated(after):
            return None
        change = target.change(before or "", after)
        if change.decoded_size > _MOST_CHARACTERS:
            return None
        session = self._situation.session
        new_files = [*map(Path, session.own_notes), *self._changed][:_MOST_NEW_FILES]
        others = (text for name, text in drafts.items() if text and name not in session.own_notes)
        past = Past([*others, *versions], self._commits, new_files, has_messages=True)
        old = old_fingerprints(change, target, session, past, session.judged)
        return Subject(target, change, assess_change(change, repair=False, old=old))

    def _texts(self, blobs: Sequence[str], target: Target) -> list[str]:
        return [decode(data, target.name) for data in self._repository.blobs(blobs).values()]

    def _was_touched(self, path: Path) -> bool:
        """Unlike the time of the last write, this time also follows a move."""
        return os.path.isfile(path) and not os.path.islink(path) and path.stat().st_ctime >= self._start.time
