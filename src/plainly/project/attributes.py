"""Asks git which files have the attributes `linguist-generated` and `linguist-vendored`."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plainly.errors import PlainlyError
from plainly.files import read_bytes
from plainly.project.git import Repository

_NAMES = ("linguist-generated", "linguist-vendored")
_MENTION = re.compile(rb"linguist-(?:generated|vendored)")
_DENIAL = re.compile(rb"\s-linguist-(?:generated|vendored)|linguist-(?:generated|vendored)=false")
_VALUES = {"unspecified": None, "unset": False, "false": False}


class Marks(NamedTuple):
    """None if no line of the attributes has a verdict."""

    generated: bool | None = None
    vendored: bool | None = None


class _Folder(NamedTuple):
    """What the attribute files in a folder and above it can say."""

    top: Path | None = None
    has_marks: bool = False
    has_denials: bool = False


class Attributes:
    """Most repositories use neither attribute, so git runs only if an attribute file names one. Paths are resolved."""

    def __init__(self) -> None:
        self._folders: dict[Path, _Folder] = {}

    def can_deny_in(self, folder: Path) -> bool:
        """Whether a file in the folder can have an explicit false."""
        return self._folder(folder).has_denials

    def marks(self, files: Iterable[Path]) -> dict[Path, Marks]:
        """One run of git for each repository. A file that has no marks can be absent."""
        by_top = defaultdict(list)
        for file in files:
            if (folder := self._folder(file.parent)).top and folder.has_marks:
                by_top[folder.top].append(file)
        marks: dict[Path, Marks] = {}
        for top, group in by_top.items():
            with suppress(PlainlyError):  # Without a git that works, no file has attributes.
                marks |= _ask(Repository(top), group)
        return marks

    def _folder(self, folder: Path) -> _Folder:
        unknown = []
        for current in (folder, *folder.parents) if folder not in self._folders else ():
            if current in self._folders:
                break
            unknown.append(current)
        for current in reversed(unknown):
            self._folders[current] = _read_folder(current, self._folders.get(current.parent, _Folder()))
        return self._folders[folder]


def _read_folder(folder: Path, above: _Folder) -> _Folder:
    files = [folder / ".gitattributes"]
    if os.path.lexists(folder / ".git"):
        above = _Folder(folder)
        files.append(folder / ".git/info/attributes")
    if above.top is None:
        return above
    # Git follows no link to such a file, and passes over one that it cannot read.
    text = b"\n".join(read_bytes(file) for file in files if os.access(file, os.R_OK) and not os.path.islink(file))
    return _Folder(
        above.top, above.has_marks or bool(_MENTION.search(text)), above.has_denials or bool(_DENIAL.search(text))
    )


def _ask(repository: Repository, files: list[Path]) -> dict[Path, Marks]:
    names = b"\0".join(
        os.fsencode(file.relative_to(repository.top)) for file in files if repository.top in file.parents
    )
    # Git reads the index for this, and then it must not start a program that the repository names.
    answer = repository.run("-c", "core.fsmonitor=", "check-attr", "-z", "--stdin", *_NAMES, stdin=names)
    fields = os.fsdecode(answer).split("\0")[:-1]  # For each file and attribute: the path, the attribute, the value.
    return {
        repository.top / name: Marks(_VALUES.get(generated, True), _VALUES.get(vendored, True))
        for name, generated, vendored in zip(fields[::6], fields[2::6], fields[5::6], strict=True)
    }
