"""A folder in the settings of a host that belongs to plainly alone, such as a plugin."""

import shutil
import tempfile
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from plainly.files import make_private_folder, read_bytes, write_text
from plainly.places import state_folder


def stale_files(folder: Path, files: Mapping[str, str]) -> list[str]:
    """The names in `files` whose text the folder does not have."""
    return [name for name, text in files.items() if read_bytes(folder / name) != text.encode()]


def fill_folder(folder: Path, files: Mapping[str, str]) -> list[str]:
    """Write the files, and say what happened. A file with other text goes to a backup first."""
    stale = stale_files(folder, files)
    if not stale:
        return [f"{folder} is up to date."]
    notes = [_back_up(folder)] if any((folder / name).exists() for name in stale) else []
    for name in stale:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_text(folder / name, files[name])
    return [f"Wrote {folder}.", *notes]


def remove_folder(folder: Path, files: Mapping[str, str]) -> list[str]:
    """A folder that differs from `files` can hold the user's own work, so it goes to a backup first."""
    if folder.is_symlink():
        folder.unlink()
        return [f"Removed the link {folder}."]
    has_others = sum(path.is_file() for path in folder.rglob("*")) != len(files)
    notes = [_back_up(folder)] if has_others or stale_files(folder, files) else []
    shutil.rmtree(folder)
    return [f"Removed {folder}.", *notes]


def _back_up(folder: Path) -> str:
    # A backup beside the folder would load as a second plugin.
    backups = make_private_folder(Path(state_folder(), "backups"))
    backup = tempfile.mkdtemp(prefix=f"{datetime.now(UTC):%Y-%m-%d}-", dir=backups)
    shutil.copytree(folder, backup, symlinks=True, dirs_exist_ok=True)
    return f"Its earlier files are in {backup}."
