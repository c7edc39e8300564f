"""Installs the hooks. Antigravity runs each of them in the folder of its file."""

from pathlib import Path

from plainly.adapters.antigravity import NAME, warning
from plainly.install.hooks_file import LAUNCHER, HooksFile, scope_of
from plainly.install.installer import HOOK_SECONDS, Diagnosis
from plainly.install.json_file import read_json
from plainly.install.launcher import launcher_script

_EVENTS = ("PreInvocation", "Stop")
_GROUP = "plainly"
_OF_USER = "~/.gemini/config"


def install(project: Path | None) -> list[str]:
    return [
        *_hooks_file(project).install(),
        "Start a new session of Antigravity. It gets the rules, the reply gate and a check after each turn.",
        "To check its commits, run `plainly install git`.",
    ]


def uninstall(project: Path | None) -> list[str]:
    return _hooks_file(project).uninstall()


def check(project: Path | None) -> list[Diagnosis]:
    file = _hooks_file(project)
    checks = file.check()
    if checks and read_json(file.path).get(_GROUP, {}).get("enabled") is False:
        checks.append(Diagnosis("The hooks are disabled.", f"Remove `enabled` from `{_GROUP}` in {file.path}."))
    return checks


def _hooks_file(project: Path | None) -> HooksFile:
    folder = project / ".agents" if project else Path(_OF_USER).expanduser()
    launcher = LAUNCHER if project else f"{_OF_USER}/{LAUNCHER}"
    entries = {
        event: {"type": "command", "command": f"sh {launcher} {event} {scope_of(project)}", "timeout": HOOK_SECONDS}
        for event in _EVENTS
    }
    script = launcher_script(NAME, warning, neutral={})
    return HooksFile(NAME, project, folder / "hooks.json", script, entries, table=_GROUP)
