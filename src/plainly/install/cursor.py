"""Installs the hooks. Cursor runs those of a project in the root of that project."""

from pathlib import Path

from plainly.adapters.cursor import GATED_TOOLS, NAME, warning
from plainly.adapters.host import Json
from plainly.install.hooks_file import LAUNCHER, HooksFile, scope_of
from plainly.install.installer import HOOK_SECONDS, Diagnosis
from plainly.install.launcher import launcher_script

_EVENTS = ("sessionStart", "beforeSubmitPrompt")


def install(project: Path | None) -> list[str]:
    trust = " It runs the hooks of a project after you trust that workspace." if project else ""
    return [*_hooks_file(project).install(), f"Start a new chat in Cursor.{trust}"]


def uninstall(project: Path | None) -> list[str]:
    return _hooks_file(project).uninstall()


def check(project: Path | None) -> list[Diagnosis]:
    return _hooks_file(project).check()


def _hooks_file(project: Path | None) -> HooksFile:
    # Exit code 2 blocks an event, and `sh` has that code for a launcher that is gone.
    entries = {event: _entry(project, "|| true") for event in _EVENTS}
    # The warning of the launcher is no valid answer to these two.
    entries["afterAgentResponse"] = _entry(project, ">/dev/null || true")
    entries["stop"] = _entry(project, "| grep followup_message || true")
    # Each other output can block a tool call. Exit code 1 is the one documented way to give no opinion.
    entries["preToolUse"] = _entry(project, '| grep "^..permission.:..deny"') | {"matcher": "|".join(GATED_TOOLS)}
    path = (project or Path.home()) / ".cursor" / "hooks.json"
    return HooksFile(NAME, project, path, launcher_script(NAME, warning), entries, header={"version": 1})


def _entry(project: Path | None, ending: str) -> Json:
    launcher = f"{'' if project else '~/'}.cursor/{LAUNCHER}"
    # It stays one simple command, so that Cursor can add a redirection to it.
    return {"command": f"sh -c 'sh {launcher} {scope_of(project)} {ending}'", "timeout": HOOK_SECONDS}
