"""Installs the package. pi loads a package from its `extensions` folder, so no settings file changes."""

import os
from pathlib import Path

from plainly.adapters.pi import NAME
from plainly.install.installer import Diagnosis
from plainly.install.launcher import check_program
from plainly.install.package import Package
from plainly.install.pi.package_files import LAUNCHER, package_files
from plainly.install.program_version import check_version

_FIRST_VERSION = (1, 8, 0)  # It can record the cost of a rewrite.


def install(project: Path | None) -> list[str]:
    trust = " It loads the package of a project after you trust that folder, or with `--approve`." if project else ""
    return [*_package(project).install(), f"Start pi, or run `/reload` in it.{trust}"]


def uninstall(project: Path | None) -> list[str]:
    return _package(project).uninstall()


def check(project: Path | None) -> list[Diagnosis]:
    package = _package(project)
    if not package.is_installed:
        return []
    return [package.check(), check_program(), check_version("pi", "pi", _FIRST_VERSION, "is too old for the extension")]


def _package(project: Path | None) -> Package:
    base = project / ".pi" if project else Path(os.environ.get("PI_CODING_AGENT_DIR") or "~/.pi/agent").expanduser()
    return Package(NAME, project, base / "extensions" / "plainly", "package", LAUNCHER, package_files)
