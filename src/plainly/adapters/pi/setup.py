"""Installs the package. pi loads a package from its `extensions` folder, so no settings file changes."""

import os
from pathlib import Path

from plainly.adapters.host import Check
from plainly.adapters.launcher import check_program
from plainly.adapters.owned_folder import fill_folder, remove_folder, stale_files
from plainly.adapters.pi.hooks import NAME
from plainly.adapters.pi.package_files import LAUNCHER, package_files
from plainly.adapters.program_version import check_version
from plainly.errors import PlainlyError

_FIRST_VERSION = (1, 8, 0)  # It can record the cost of a rewrite.


def install(project: Path | None) -> list[str]:
    folder = _package_folder(project)
    if folder.exists() and any(folder.iterdir()) and not _is_ours(folder):
        raise PlainlyError(f"{folder} holds files that are not the package of plainly. Move them, and try again.")
    trust = " It loads the package of a project after you trust that folder, or with `--approve`." if project else ""
    return [*fill_folder(folder, package_files()), f"Start pi, or run `/reload` in it.{trust}"]


def uninstall(project: Path | None) -> list[str]:
    folder = _package_folder(project)
    return remove_folder(folder, package_files()) if _is_ours(folder) else []


def check(project: Path | None) -> list[Check]:
    folder = _package_folder(project)
    if not _is_ours(folder):
        return []
    if stale := stale_files(folder, package_files()):
        remedy = f"Run `plainly install {NAME}{' --project' if project else ''}`."
        files = Check(f"The package in {folder} differs from this plainly: {', '.join(stale)}.", remedy)
    else:
        files = Check(f"The package in {folder} is up to date.")
    return [files, check_program(), check_version("pi", "pi", _FIRST_VERSION, "is too old for the extension")]


def _package_folder(project: Path | None) -> Path:
    base = project / ".pi" if project else Path(os.environ.get("PI_CODING_AGENT_DIR") or "~/.pi/agent").expanduser()
    return base / "extensions" / "plainly"


def _is_ours(folder: Path) -> bool:
    return (folder / LAUNCHER).is_file()
