"""Installs the plugin. Claude Code loads a plugin from its `skills` folder, so no settings file changes."""

import os
from pathlib import Path

from plainly.adapters.claude_code import NAME
from plainly.fence import check_project_files
from plainly.install.claude_code.plugin_files import MANIFEST, plugin_files
from plainly.install.installer import Diagnosis
from plainly.install.json_file import read_json
from plainly.install.launcher import check_program
from plainly.install.package import Package
from plainly.install.program_version import check_version

_PLUGIN_ID = "plainly@skills-dir"
_FIRST_VERSION_WITH_MODULES = (2, 1, 287)


def install(project: Path | None) -> list[str]:
    trust = " It loads the plugin of a project after you trust that folder." if project else ""
    return [*_plugin(project).install(), f"Start a new session of Claude Code.{trust}"]


def uninstall(project: Path | None) -> list[str]:
    return _plugin(project).uninstall()


def check(project: Path | None) -> list[Diagnosis]:
    plugin = _plugin(project)
    settings_file = _claude_folder(project) / "settings.json"
    check_project_files(project, settings_file)
    settings = read_json(settings_file)
    enabled = settings.get("enabledPlugins") or {}
    if plugin.is_installed:
        checks = [plugin.check()]
    elif enabled.get("plainly@plainly"):
        checks = [Diagnosis("The plugin comes from the marketplace.")]
    else:
        return []
    if enabled.get(_PLUGIN_ID) is False:
        checks.append(Diagnosis("The plugin is disabled.", f"Run `claude plugin enable {_PLUGIN_ID}`."))
    if settings.get("disableAllHooks"):
        checks.append(Diagnosis("All hooks are disabled.", f"Remove `disableAllHooks` from {settings_file}."))
    lack = "cannot hold a reply or run `/plainly`"
    return [*checks, check_program(), check_version("claude", "Claude Code", _FIRST_VERSION_WITH_MODULES, lack)]


def _claude_folder(project: Path | None) -> Path:
    return project / ".claude" if project else Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def _plugin(project: Path | None) -> Package:
    return Package(NAME, project, _claude_folder(project) / "skills" / "plainly", "plugin", MANIFEST, plugin_files)
