"""Installs the hooks. Copilot reads each JSON file in its `hooks` folder, so no file of the user changes."""

import os
from pathlib import Path

from plainly.adapters.copilot import GATED_TOOLS, NAME, warning
from plainly.adapters.host import Json
from plainly.config.discovery import find_root
from plainly.install.hooks_file import LAUNCHER, HooksFile, scope_of
from plainly.install.installer import HOOK_SECONDS, Diagnosis
from plainly.install.launcher import launcher_script

_EVENTS = ("sessionStart", "userPromptSubmitted", "preToolUse", "agentStop")
_IN_PROJECT = ".github/hooks"


def install(project: Path | None) -> list[str]:
    trust = " It runs the hooks of a project after you trust that folder." if project else ""
    return [*_hooks_file(project).install(), f"Start a new session of Copilot CLI.{trust}"]


def uninstall(project: Path | None) -> list[str]:
    return _hooks_file(project).uninstall()


def check(project: Path | None) -> list[Diagnosis]:
    return _hooks_file(project).check()


def _hooks_file(project: Path | None) -> HooksFile:
    if project:
        folder = find_root(project, None) / _IN_PROJECT  # Copilot looks only at the top of a repository.
    else:
        folder = Path(os.environ.get("COPILOT_HOME") or "~/.copilot", "hooks").expanduser()
    entries = {event: _entry(event, project) for event in _EVENTS}
    entries["preToolUse"]["matcher"] = "|".join(GATED_TOOLS)
    script = launcher_script(NAME, warning)
    return HooksFile(NAME, project, folder / "plainly.json", script, entries, header={"version": 1})


def _entry(event: str, project: Path | None) -> Json:
    folder = _IN_PROJECT if project else "${COPILOT_HOME:-$HOME/.copilot}/hooks"
    # Each exit code but 0 denies a tool call, also that of a launcher that is gone.
    command = f'sh "{folder}/{LAUNCHER}" {event} {scope_of(project)} || true'
    return {"type": "command", "bash": command, "timeoutSec": HOOK_SECONDS} | ({"cwd": "."} if project else {})
