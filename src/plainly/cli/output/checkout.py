"""Places for a code host, which counts from the top of the repository and not from the working folder."""

import os
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from plainly.fence import repository_top

if TYPE_CHECKING:
    from plainly.project.line_map import LineMap
    from plainly.project.pull_request import PullRequestHead


class ReviewPlace(NamedTuple):
    path: str
    first: int
    last: int
    is_exact: bool = True  # False if the head of the pull request has another text there.


class Checkout:
    def __init__(self) -> None:
        self._top = repository_top(Path.cwd()) or Path.cwd()
        self._in_head: dict[str, tuple[str, LineMap] | None] = {}

    def place_of(self, name: str) -> PurePath:
        """It is absolute only for a file outside the repository."""
        path = PurePath(os.path.abspath(name))
        return path.relative_to(self._top) if path.is_relative_to(self._top) else path

    def in_review(self, name: str, first: int, last: int) -> ReviewPlace:
        """Where a pull request shows these lines of a file."""
        path = self.place_of(name).as_posix()
        if path not in self._in_head:
            self._in_head[path] = self._head.version_of(path) if self._head else None
        if not (version := self._in_head[path]):
            return ReviewPlace(unicode_name(path), first, last)
        path, lines = version
        return ReviewPlace(unicode_name(path), lines.new_line(first), lines.new_line(last), lines.keeps(first, last))

    @cached_property
    def _head(self) -> "PullRequestHead | None":
        if "GITHUB_EVENT_PATH" not in os.environ:
            return None
        from plainly.project.pull_request import PullRequestHead

        return PullRequestHead.of_job(self._top)


def unicode_name(path: str) -> str:
    """A name can hold bytes that are not UTF-8, and a strict reader of JSON then refuses the whole report."""
    return os.fsencode(path).decode(errors="replace")
