"""Installs the plugin. Claude Code loads a plugin from its `skills` folder, so no settings file changes."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from plainly.adapters.claude_code.plugin_files import MANIFEST, plugin_files
from plainly.adapters.host import Check
from plainly.adapters.json_file import read_json
from plainly.adapters.launcher import check_program
from plainly.adapters.owned_folder import fill_folder, remove_folder, stale_files
from plainly.errors import PlainlyError

_PLUGIN_ID = "plainly@skills-dir"
_FIRST_VERSION_WITH_MODULES = (2, 1, 287)


def install(project: Path | None) -> list[str]:
    folder = _plugin_folder(project)
    if folder.exists() and any(folder.iterdir()) and not _is_ours(folder):
        raise PlainlyError(f"{folder} holds files that are not the plugin of plainly. Move them, and try again.")
    trust = " It loads the plugin of a project after you trust that folder." if project else ""
    return [*fill_folder(folder, plugin_files()), f"Start a new session of Claude Code.{trust}"]


def uninstall(project: Path | None) -> list[str]:
    folder = _plugin_folder(project)
    return remove_folder(folder, plugin_files()) if _is_ours(folder) else []


def check(project: Path | None) -> list[Check]:
    folder = _plugin_folder(project)
    settings_file = _claude_folder(project) / "settings.json"
    settings = read_json(settings_file)
    enabled = settings.get("enabledPlugins") or {}
    if _is_ours(folder):
        checks = [_check_files(folder, project)]
    elif enabled.get("plainly@plainly"):
        checks = [Check("The plugin comes from the marketplace.")]
    else:
        return []
    if enabled.get(_PLUGIN_ID) is False:
        checks.append(Check("The plugin is disabled.", f"Run `claude plugin enable {_PLUGIN_ID}`."))
    if settings.get("disableAllHooks"):
        checks.append(Check("All hooks are disabled.", f"Remove `disableAllHooks` from {settings_file}."))
    return [*checks, check_program(), _check_version()]


def _claude_folder(project: Path | None) -> Path:
    return project / ".claude" if project else Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def _plugin_folder(project: Path | None) -> Path:
    return _claude_folder(project) / "skills" / "plainly"


def _is_ours(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def _check_files(folder: Path, project: Path | None) -> Check:
    if stale := stale_files(folder, plugin_files()):
        remedy = f"Run `plainly install claude-code{' --project' if project else ''}`."
        return Check(f"The plugin in {folder} differs from this plainly: {', '.join(stale)}.", remedy)
    return Check(f"The plugin in {folder} is up to date.")


def _check_version() -> Check:
    if not (program := shutil.which("claude")):
        return Check("The program `claude` is not on PATH, so its version is not known.")
    try:
        output = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        output = ""
    if not (found := re.search(r"(\d+)\.(\d+)\.(\d+)", output)):
        return Check("`claude --version` gave no version.", "Install Claude Code again.")
    if tuple(map(int, found.groups())) < _FIRST_VERSION_WITH_MODULES:
        return Check(f"Claude Code {found[0]} cannot hold a reply or run `/plainly`.", "Run `claude update`.")
    return Check(f"Claude Code {found[0]} has all that the plugin needs.")
