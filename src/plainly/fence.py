"""Keeps the files that plainly itself names in a project inside that project.

A cloned repository can hold a symbolic link to any place, and nobody chose to read or write that place.
"""

import os
from pathlib import Path

from plainly.errors import PlainlyError


def check_project_files(project: Path | None, *files: Path) -> None:
    """Each file must be inside the project, and regular if it exists. With no project, the files are the user's own."""
    if project is None:
        return
    for file in files:
        check_inside(project, file)
        if os.path.exists(file) and not os.path.isfile(file):
            raise PlainlyError(f"{file}: this is not a regular file, so plainly does not use it. Remove it.")


def check_inside(project: Path, path: Path) -> None:
    """A link can lead anywhere in the git repository of the project, but not into the folder of git itself."""
    steps = (step for step in (*reversed(path.parents), path) if not project.is_relative_to(step))
    links = [step for step in steps if os.path.islink(step)]
    if not links or _is_home(project):  # The dotfiles of a user are often links.
        return
    top = Path(os.path.realpath(project_top(project) or project))
    for link in links:
        target = Path(os.path.realpath(link))
        if not target.is_relative_to(top) or ".git" in map(str.lower, target.relative_to(top).parts):
            raise PlainlyError(
                f"{link}: this symbolic link leads out of the project, to {target}, so plainly does not follow it. "
                "Remove the link, or put a copy in its place."
            )


def repository_top(folder: Path) -> Path | None:
    """The top of the git repository that holds a folder. This runs no git."""
    return next((parent for parent in (folder, *folder.parents) if os.path.lexists(parent / ".git")), None)


def project_top(folder: Path) -> Path | None:
    """As `repository_top`, but a repository of dotfiles does not make all of the home one project."""
    top = repository_top(folder)
    return None if top is None or _is_home(top) else top


def _is_home(folder: Path) -> bool:
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))
