"""Changes a JSON settings file of a host, and leaves the rest of it as it was."""

import copy
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from plainly.adapters.host import Json
from plainly.errors import PlainlyError
from plainly.fence import check_project_files
from plainly.files import read_text, replace_text, write_text
from plainly.oracle.source import BOM


def check_json_file(project: Path | None, path: Path) -> None:
    """The file and its backup must stay inside the project."""
    check_project_files(project, path, _backup_of(path))


def read_json(path: Path) -> Json:
    """A missing or empty file is an empty object."""
    return _parse(read_text(path), path) if path.exists() else {}


def original_json(path: Path) -> Json:
    """What the file held before plainly changed it. It is empty if plainly made the file."""
    return read_json(_backup_of(path))


def edit_json(path: Path, change: Callable[[Json], None]) -> bool:
    """Let `change` edit the object in place, and say whether that changed it.

    The first change of a file leaves a backup beside it, until a change undoes that one.
    An empty object removes the file, if plainly made that file.
    """
    old = read_text(path) if path.exists() else None
    before = _parse(old or "", path)
    after = copy.deepcopy(before)
    change(after)
    if after == before:
        return False
    backup = _backup_of(path)
    if old is None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, _format(after, "\n"))
    elif not backup.exists():
        if not after and not path.is_symlink():
            path.unlink()
            return True
        shutil.copy2(path, backup)
        replace_text(path, old, _format(after, old))
    elif original_json(path) == after:
        # After an uninstall the user gets the very bytes back, with the layout of each line.
        replace_text(path, old, read_text(backup))
        backup.unlink()
    else:
        replace_text(path, old, _format(after, old))
    return True


def _backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.plainly-backup")


def _parse(text: str, path: Path) -> Json:
    try:
        value = json.loads(text.removeprefix(BOM).strip() or "{}")
    except ValueError as error:
        raise PlainlyError(f"{path}: the file is not valid JSON ({error}), so it stays as it is.") from error
    if not isinstance(value, dict):
        raise PlainlyError(f"{path}: the file does not hold a JSON object, so it stays as it is.")
    return value


def _format(value: Json, like: str) -> str:
    indent = re.search(r"^[ \t]+", like, re.MULTILINE)
    text = json.dumps(value, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    return BOM * like.startswith(BOM) + (text.replace("\n", "\r\n") if "\r\n" in like else text)
