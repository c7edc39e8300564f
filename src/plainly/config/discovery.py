"""Finds the settings files."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from plainly.config import simple_english
from plainly.config.settings_file import PYPROJECT, settings_table
from plainly.fence import check_project_files
from plainly.files import read_bytes
from plainly.places import config_folder

PROJECT_FILE_NAME = "plainly.toml"


def user_file(environ: Mapping[str, str] = os.environ) -> Path:
    """Where the file belongs, also if it does not exist."""
    return Path(config_folder(environ), "config.toml")


def find_project_file(start: Path) -> Path | None:
    folders = list(folders_up(start))
    for folder in folders:
        if _is_there(folder / PROJECT_FILE_NAME):
            return folder / PROJECT_FILE_NAME
        if _has_our_table(folder / PYPROJECT):
            return folder / PYPROJECT
    foreign = (folder / simple_english.FILE_NAME for folder in folders)
    return next(filter(_is_there, foreign), None)


def find_root(start: Path, settings_file: Path | None) -> Path:
    """The folder of the settings file if `start` is in it, else the top of the git repository, else `start`."""
    for folder in folders_up(start):
        if (settings_file and folder == settings_file.parent) or os.path.exists(folder / ".git"):
            return folder
    return start


def folders_up(start: Path) -> Iterator[Path]:
    for folder in (start, *start.parents):
        yield folder
        if os.path.exists(folder / ".git"):
            return


def _is_there(file: Path) -> bool:
    if not os.path.lexists(file):
        return False
    check_project_files(file.parent, file)
    return os.path.isfile(file)


def _has_our_table(pyproject: Path) -> bool:
    # A file that never names plainly is not ours to parse, so a fault in it stops nothing.
    if not _is_there(pyproject) or b"plainly" not in read_bytes(pyproject):
        return False
    return settings_table(pyproject) is not None
