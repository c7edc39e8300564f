"""Lists the files under a folder as git sees them, also where there is no git."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec


class _IgnoreFile(NamedTuple):
    prefix: str  # The folder that its patterns start from, with a final separator.
    spec: GitIgnoreSpec


def walk(folder: Path, *, prune: Callable[[Path], bool], on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Each entry that is neither a folder nor ignored. `folder` is a resolved path, and no link is followed."""
    top = next((parent for parent in (folder, *folder.parents) if os.path.lexists(parent / ".git")), None)
    pending = [(folder, _inherited(folder, top))]
    while pending:
        current, ignores = pending.pop()
        try:
            with os.scandir(current) as listing:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in listing}
        except OSError as error:
            on_error(error)
            continue
        is_submodule = top is not None and ".git" in entries
        if current != folder and (is_submodule or "pyvenv.cfg" in entries):
            continue
        if ".gitignore" in entries:
            ignores = ignores + _read(current / ".gitignore", current)
        for name, is_folder in entries.items():
            path = current / name
            if _is_ignored(f"{path}{os.sep if is_folder else ''}", ignores):
                continue
            if not is_folder:
                yield path
            elif not prune(path):
                pending.append((path, ignores))


def _inherited(folder: Path, top: Path | None) -> list[_IgnoreFile]:
    """The ignore files above a folder. None of them applies if they ignore the very folder that the user named."""
    reach = top or (Path.cwd() if folder.is_relative_to(Path.cwd()) else folder)
    ignores = _read(reach / ".git/info/exclude", reach)
    for parent in reversed(folder.parents):
        if parent.is_relative_to(reach):
            ignores += _read(parent / ".gitignore", parent)
    return [] if folder != reach and _is_ignored(f"{folder}{os.sep}", ignores) else ignores


def _read(file: Path, base: Path) -> list[_IgnoreFile]:
    # Like git, pass over an ignore file that cannot be read, and a pattern that is not valid.
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return []
    patterns = []
    for line in os.fsdecode(file.read_bytes()).removeprefix("\ufeff").splitlines():
        with suppress(ValueError, re.error):
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [_IgnoreFile(os.path.join(base, ""), GitIgnoreSpec(patterns))]


def _is_ignored(path: str, ignores: list[_IgnoreFile]) -> bool:
    verdicts = (spec.check_file(path.removeprefix(prefix)).include for prefix, spec in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)
