"""Lists the files under a folder as git sees them, also where there is no git."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.fence import repository_top
from plainly.project.git import Repository
from plainly.project.ignore_file import IgnoreFile, is_ignored


def walk(
    folder: Path,
    *,
    prune: Callable[[Path], bool],
    on_error: Callable[[OSError], None],
    on_repository: Callable[[Path], None] = lambda _: None,
) -> Iterator[Path]:
    """Each entry that is neither a folder nor ignored. `folder` is a resolved path, and no link is followed."""
    top = repository_top(folder)
    pending = [(folder, _inherited(folder, top))]
    while pending:
        current, ignores = pending.pop()
        try:
            with os.scandir(current) as listing:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in listing}
        except OSError as error:
            on_error(error)
            continue
        if top and current != folder and ".git" in entries:  # A submodule, or another repository.
            on_repository(current)
            continue
        if ".gitignore" in entries:
            ignores = [*ignores, IgnoreFile(current / ".gitignore", current)]
        for name, is_folder in entries.items():
            path = current / name
            if name == ".git" or is_ignored(path, ignores, is_folder=is_folder):
                continue
            if not is_folder:
                yield path
            elif not prune(path):
                pending.append((path, ignores))


def _inherited(folder: Path, top: Path | None) -> list[IgnoreFile]:
    """The ignore files above a folder. None of them applies if they ignore the very folder that the user named."""
    reach = top or (Path.cwd() if folder.is_relative_to(Path.cwd()) else folder)
    ignores = []
    if top:
        with suppress(PlainlyError):  # Without a git that works, only the `.gitignore` files count.
            ignores = [IgnoreFile(file, top) for file in Repository(top).personal_ignore_files()]
    for part in folder.relative_to(reach).parts:
        ignores.append(IgnoreFile(reach / ".gitignore", reach))
        reach /= part
        if is_ignored(reach, ignores, is_folder=True):
            return []
    return ignores
