"""The head of the pull request that a job of GitHub Actions checks.

The job gets a merge of that head into the base branch. But GitHub puts each comment and annotation on the head,
where a file can have other line numbers and another name.
"""

import os
from pathlib import Path
from typing import Self

import msgspec

from plainly.errors import PlainlyError
from plainly.files import read_bytes
from plainly.project.git import Repository
from plainly.project.history import changes_between
from plainly.project.line_map import LineMap


class PullRequestHead:
    def __init__(self, repository: Repository, commit: str) -> None:
        self._repository = repository
        self._changes = changes_between(repository, commit, "HEAD")

    @classmethod
    def of_job(cls, folder: Path) -> Self | None:
        """None unless the folder has such a merge, and the clone has the head."""
        try:
            event = msgspec.json.decode(read_bytes(Path(os.environ["GITHUB_EVENT_PATH"])))
            commit, repository = event["pull_request"]["head"]["sha"], Repository(folder)
        except (KeyError, TypeError, msgspec.DecodeError, PlainlyError):
            return None
        return cls(repository, commit) if commit and repository.commit("HEAD^2") == commit else None

    def version_of(self, name: str) -> tuple[str, LineMap] | None:
        """The name in the head, and the map from the merge to it. None if the base branch left the file alone."""
        if not (change := self._changes.get(name)):
            return None
        blobs = self._repository.blobs([change.new, change.old])
        return change.old_name, LineMap(*(blobs[blob].decode(errors="replace") for blob in (change.new, change.old)))
