"""Asks git which files a change touches, and what they held before it."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Mapping
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from plainly.errors import PlainlyError
from plainly.project.git import GitError, Repository

_MAIN_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_FETCH_MORE = "Run `git fetch --unshallow` and fetch the base branch. In GitHub Actions, set `fetch-depth: 0`."
_RAW = ("--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules")
_PLAIN_COMMIT = re.compile(r"^(\w+) HEAD@\{(\d+)\} commit(?: \((?:amend|initial)\))?:", re.MULTILINE)
_FILE_MODE = "100"  # The start of the mode of a regular file. A link and a submodule have other modes.


class Revisions(NamedTuple):
    earlier: tuple[str, ...]  # The blob in each base that has the file. A merge has two bases.
    staged: str | None  # The blob in the index, if the caller asked for the index.


class _Entry(NamedTuple):
    old: str | None
    new: str | None  # None for a deleted file.
    old_name: str | None = None  # Only for a renamed file.


class FileChange(NamedTuple):
    old_name: str
    old: str  # The blobs.
    new: str


def changed_files(repository: Repository, since: str | None, *, staged: bool) -> dict[Path, Revisions]:
    """What differs from the merge base with `since`. An empty name is the main branch, and None is the last commit."""
    head = repository.commit("HEAD")
    if head is None:
        bases = [repository.ask("hash-object", "-t", "tree", "--stdin")]
    elif since is None:
        # In a merge, the text that the other side brings is not the work of this commit.
        bases = [head, *filter(None, [repository.commit("MERGE_HEAD")])]
    else:
        bases = [_merge_base(repository, since or _main_branch(repository))]

    diffs = [_diff(repository, "--cached", base) if staged else _working_diff(repository, base) for base in bases]
    return {
        repository.top / name: Revisions(
            tuple(old for diff in diffs if (old := diff[name].old)), entry.new if staged else None
        )
        for name, entry in diffs[0].items()
        if all(name in diff and diff[name].new is not None for diff in diffs)
    }


def committed_files(repository: Repository, since: float, older: Collection[str]) -> dict[Path, Revisions]:
    """What the plain commits of this work tree changed after a time. `staged` is the blob of the last such commit.

    Git counts whole seconds, so `older` names commits that are known to be from before that time.
    """
    if not repository.commit("HEAD"):
        return {}
    # Only the reflog tells these commits from those that a pull, a rebase or a switch of the branch brought.
    log = repository.ask(
        "reflog", "show", "-100", "--no-show-signature", "--date=unix", "--format=%H %gd %gs", "HEAD", "--"
    )
    files: dict[Path, Revisions] = {}
    newest_first = takewhile(lambda one: int(one[1]) >= int(since) and one[0] not in older, _PLAIN_COMMIT.findall(log))
    for commit, _ in reversed(list(newest_first)):
        raw = repository.run("diff-tree", "-r", "--root", "--no-commit-id", *_RAW, commit)
        for name, entry in _entries(raw).items():
            first = files.get(repository.top / name, Revisions((entry.old,) if entry.old else (), None))
            files[repository.top / name] = first._replace(staged=entry.new)
    return {path: revisions for path, revisions in files.items() if revisions.staged}


def changes_between(repository: Repository, old: str, new: str) -> dict[str, FileChange]:
    """The files that two commits both have, but with another text or name. The key is the name in the new one."""
    entries = _diff(repository, old, new).items()
    return {name: FileChange(one.old_name or name, one.old, one.new) for name, one in entries if one.old and one.new}


def _main_branch(repository: Repository) -> str:
    if name := next(filter(repository.commit, _MAIN_BRANCHES), None):
        return name
    # A guess of HEAD passes each committed change in silence.
    advice = _FETCH_MORE if _is_shallow(repository) else "Name the base: `--diff BRANCH`, or `--diff HEAD`."
    raise PlainlyError(f"--diff finds no main branch ({', '.join(_MAIN_BRANCHES)}). {advice}")


def _merge_base(repository: Repository, name: str) -> str:
    commit = repository.commit(name)
    try:
        if commit:
            return repository.ask("merge-base", commit, "HEAD")
        problem = f'"{name}" is not a branch, a commit or a path.'
    except GitError:
        problem = f'"{name}" and HEAD have no commit in common.'
    advice = f" This clone is shallow. {_FETCH_MORE}" if _is_shallow(repository) else ""
    raise PlainlyError(f"--diff: {problem}{advice}")


def _is_shallow(repository: Repository) -> bool:
    return repository.ask("rev-parse", "--is-shallow-repository") == "true"


def _working_diff(repository: Repository, base: str) -> dict[str, _Entry]:
    diff = _diff(repository, base)
    listed = os.fsdecode(repository.run("ls-files", "--others", "--exclude-standard", "-z")).split("\0")
    untracked = [name for name in listed if name and not name.endswith("/")]
    if untracked and any(entry.new is None for entry in diff.values()):
        return _diff_with_untracked(repository, base, untracked)
    return diff | {name: _Entry(None, "") for name in untracked}


def _diff_with_untracked(repository: Repository, base: str, untracked: list[str]) -> dict[str, _Entry]:
    """Git sees a plain `mv` as a rename only if the index has the new name, so give it a scratch index."""
    with tempfile.TemporaryDirectory() as scratch:
        variables = {
            "GIT_INDEX_FILE": shutil.copy2(repository.own_path("index"), scratch),
            "GIT_OBJECT_DIRECTORY": scratch,
            # Without quotes, a colon splits the path.
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": json.dumps(str(repository.own_path("objects")), ensure_ascii=False),
            "GIT_LITERAL_PATHSPECS": "1",
        }
        add = ("add", "--intent-to-add", "--pathspec-from-file=-", "--pathspec-file-nul")
        repository.run(*add, stdin=os.fsencode("\0".join(untracked)), variables=variables)
        return _diff(repository, base, variables=variables)


def _diff(repository: Repository, *arguments: str, variables: Mapping[str, str] | None = None) -> dict[str, _Entry]:
    return _entries(repository.run("diff", *_RAW, *arguments, "--", variables=variables))


def _entries(raw: bytes) -> dict[str, _Entry]:
    fields = iter(os.fsdecode(raw).split("\0")[:-1])
    entries = {}
    for header in fields:
        old_mode, new_mode, old, new, status = header.lstrip(":").split()
        old_name = next(fields) if status.startswith("R") else None
        entries[next(fields)] = _Entry(
            old if old_mode.startswith(_FILE_MODE) else None, new if new_mode.startswith(_FILE_MODE) else None, old_name
        )
    return entries
