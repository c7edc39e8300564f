"""The message of a commit that is under way. Git cleans it up only after the hooks, so this does the same first."""

import os
import re
from functools import cached_property
from pathlib import Path

from plainly.files import decode
from plainly.oracle.suppression import DIRECTIVE
from plainly.project.commit_options import CommitOptions, running_commit_options
from plainly.project.git import GitError, Repository

_SCISSORS = b" " + b"-" * 24 + b" >8 " + b"-" * 24
# Each template of git has a line with only the mark, or with the scissors.
_MARK_OF_TEMPLATE = re.compile(rb"^([#;@!$%^&|:])(?:" + _SCISSORS + rb")?\r?$", re.MULTILINE)


class PendingMessage:
    def __init__(self, repository: Repository, file: Path) -> None:
        self._repository = repository
        self._file = file
        self._content = file.read_bytes()
        self._running = running_commit_options()
        # The variable alone is no proof, because a user can also choose ":" as the editor.
        self._options = self._running or CommitOptions(edits=os.environ.get("GIT_EDITOR") != ":")

    @property
    def is_merge(self) -> bool:
        return bool(self._repository.commit("HEAD^2" if self._options.amends else "MERGE_HEAD"))

    @property
    def text(self) -> str:
        """What git will store, and each directive in a comment. The oracle knows such a comment by "#"."""
        lines = (b"#" + line.removeprefix(self._mark) if self._is_comment(line) else line for line in self._lines)
        # A message can have another encoding, and its English words are still the same.
        return decode(b"".join(lines).decode(errors="replace").encode(), str(self._file))

    @property
    def has_marked_line(self) -> bool:
        """Whether git would lose a line of this message to a cleanup of comments."""
        return any(line.startswith(self._mark) and not self._is_comment(line) for line in self._lines)

    def drop_template(self) -> bool:
        """False outside a commit. In a second try, git would take the old template for a part of the message."""
        if self._running:
            self._file.write_bytes(b"".join(self._lines))
        return bool(self._running)

    @cached_property
    def _lines(self) -> list[bytes]:
        content = self._content
        if self._is_verbose or (self._cleanup == "scissors" and self._options.edits):
            cut = (b"\n" + content).find(b"\n" + self._mark + _SCISSORS + b"\n")
            content = content[:cut] if cut >= 0 else content
        lines = re.findall(rb".*\n|.+", content)
        return [line for line in lines if not self._is_comment(line) or self._is_directive(line)]

    def _is_comment(self, line: bytes) -> bool:
        strips = self._cleanup == "strip" or (self._cleanup == "default" and self._options.edits)
        return strips and line.startswith(self._mark)

    def _is_directive(self, comment: bytes) -> bool:
        return bool(DIRECTIVE.match(comment.removeprefix(self._mark).strip().decode(errors="replace")))

    @cached_property
    def _cleanup(self) -> str:
        return self._options.cleanup or self._repository.ask("config", "--default=default", "commit.cleanup")

    @property
    def _is_verbose(self) -> bool:
        if self._options.verbose is not None:
            return self._options.verbose
        level = self._repository.ask("config", "--default=0", "--type=bool-or-int", "commit.verbose")
        return level not in ("false", "0")

    @cached_property
    def _mark(self) -> bytes:
        # Git itself knows best which of core.commentChar and core.commentString counts in its version.
        mark = self._repository.run("stripspace", "--comment-lines", stdin=b"\n").removesuffix(b"\n")
        if not self._is_automatic(mark):
            return mark
        if self._options.edits:
            return bytes([b"#", *_MARK_OF_TEMPLATE.findall(self._content)][-1])
        return b"\0"  # Git chose a mark that starts no line.

    def _is_automatic(self, mark: bytes) -> bool:
        try:
            entries = self._repository.run("config", "--get-regexp", r"^core\.comment(char|string)$").splitlines()
        except GitError:  # Neither is set.
            return False
        values = [entry.partition(b" ")[2] for entry in entries]
        return next((value != mark for value in reversed(values) if value == mark or value.lower() == b"auto"), False)
