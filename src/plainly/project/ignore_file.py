"""Reads a `.gitignore` file.

Git tests each folder and then each file by its own name, but a pathspec pattern also matches all that is under a
folder. So each pattern and each path gets one more last part here, which no real name can match.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from plainly.files import read_bytes
from plainly.globs import compile_globs

_FOLDER, _FILE, _EITHER = "/\0d", "/\0f", "/\0?"


class IgnoreFile:
    def __init__(self, file: Path, base: Path) -> None:
        """The patterns start from `base`. Like git, pass over a file that cannot be read, and a wrong pattern."""
        self._prefix = os.path.join(base, "")
        is_link_in_project = file == base / ".gitignore" and os.path.islink(file)  # Git follows no such link.
        is_readable = os.access(file, os.R_OK) and not is_link_in_project
        text = os.fsdecode(read_bytes(file)).removeprefix("\ufeff") if is_readable else ""
        patterns = []
        for line in text.splitlines():
            line = line if line.endswith("\\ ") else line.rstrip(" ")
            if line.strip("!/") and not line.startswith("#"):
                patterns.append(_for_one_entry(line))
        self._spec = compile_globs(patterns, as_git=True)

    def verdict(self, path: Path, *, is_folder: bool) -> bool | None:
        """None if no pattern matches."""
        name = str(path).removeprefix(self._prefix)
        return self._spec.check_file(name + (_FOLDER if is_folder else _FILE)).include


def is_ignored(path: Path, ignores: Sequence[IgnoreFile], *, is_folder: bool) -> bool:
    """The last of the files that has a verdict wins."""
    verdicts = (ignore.verdict(path, is_folder=is_folder) for ignore in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _for_one_entry(line: str) -> str:
    pattern = line.removeprefix("!").removesuffix("/")
    if "/" not in pattern:
        pattern = f"**/{pattern}"
    if pattern.endswith("/**"):
        pattern += "/*"
    return ("!" if line.startswith("!") else "") + pattern + (_FOLDER if line.endswith("/") else _EITHER)
