"""Adds the hooks of plainly to `hooks.json`, beside those of the user.

Codex trusts a hook by its place in that file and by a hash of its entry. So an entry never moves, and its text must
stay the same across releases.
"""

import os
import re
import shlex
import shutil
from pathlib import Path

from plainly.adapters.claude_code import warning
from plainly.adapters.codex import GATED_TOOLS, NAME
from plainly.adapters.host import Json
from plainly.errors import PlainlyError
from plainly.files import read_bytes
from plainly.install.codex.trust import check_trust
from plainly.install.installer import HOOK_SECONDS, Diagnosis, install_again
from plainly.install.json_file import check_json_file, edit_json, read_json
from plainly.install.launcher import check_program, launcher_script
from plainly.install.owned_folder import fill_folder, remove_folder, stale_files

_EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop")
_LAUNCHER = "launch.sh"
_OUR_COMMAND = re.compile(rf"(plainly hook {NAME} project|sh .*/plainly/{re.escape(_LAUNCHER)}'?) \|\| exit 1")


def install(project: Path | None) -> list[str]:
    file = _hooks_file(project)
    changed = edit_json(file, lambda settings: _add(_groups_by_event(settings, file, create=True), project))
    lines = [f"Added the hooks to {file}." if changed else f"{file} is up to date."]
    if not project:
        lines += fill_folder(_launcher_folder(), _launcher_files())
    trust = "trust this folder, and then trust" if project else "and trust"
    return [
        *lines,
        f'Start `codex`, {trust} the hooks of plainly at "Hooks need review" or in `/hooks`.',
        "Until then Codex skips them, and `codex exec` gives no warning.",
    ]


def uninstall(project: Path | None) -> list[str]:
    file, folder = _hooks_file(project), _launcher_folder()
    lines = []
    # Another tool's file is not ours to parse, so a fault in it stops nothing.
    if _names_plainly(file) and edit_json(file, lambda settings: _remove(settings, file)):
        lines.append(f"Removed the hooks from {file}.")
    if not project and (folder / _LAUNCHER).is_file():
        lines += remove_folder(folder, _launcher_files())
    return lines


def check(project: Path | None) -> list[Diagnosis]:
    file = _hooks_file(project)
    groups = _groups_by_event(read_json(file), file) if _names_plainly(file) else {}
    places = {event: found[0] for event in _EVENTS if (found := _our_places(groups.get(event, [])))}
    if not places:
        return []
    is_current = all(_group(event, project) in groups.get(event, []) for event in _EVENTS)
    if is_current and (project or not stale_files(_launcher_folder(), _launcher_files())):
        files = Diagnosis(f"The hooks in {file} are up to date.")
    else:
        files = Diagnosis(f"The hooks in {file} differ from this plainly.", install_again(NAME, project))
    program = _check_path() if project else check_program()
    return [files, *check_trust(_codex_home() / "config.toml", file, places), program]


def _codex_home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or "~/.codex").expanduser().absolute()


def _hooks_file(project: Path | None) -> Path:
    file = (project / ".codex" if project else _codex_home()) / "hooks.json"
    check_json_file(project, file)
    return file


def _launcher_folder() -> Path:
    return _codex_home() / "plainly"


def _launcher_files() -> dict[str, str]:
    return {_LAUNCHER: launcher_script(NAME, warning)}


def _names_plainly(file: Path) -> bool:
    return b"plainly" in read_bytes(file)


def _command(project: Path | None) -> str:
    """To Codex, exit code 2 is a denial, and `sh` and Python both give that code for a missing file."""
    if project:
        # Hooks run outside the sandbox and trust does not cover a script, so a project's hooks run none of its files.
        return f"plainly hook {NAME} project || exit 1"
    is_usual = _codex_home() == Path.home() / ".codex"
    launcher = f"~/.codex/plainly/{_LAUNCHER}" if is_usual else shlex.quote(str(_launcher_folder() / _LAUNCHER))
    return f"sh {launcher} || exit 1"


def _group(event: str, project: Path | None) -> Json:
    matcher = {"matcher": "|".join(GATED_TOOLS)} if event == "PreToolUse" else {}
    return {**matcher, "hooks": [{"type": "command", "command": _command(project), "timeout": HOOK_SECONDS}]}


def _groups_by_event(settings: Json, file: Path, *, create: bool = False) -> dict[str, list[Json]]:
    groups = settings.setdefault("hooks", {}) if create else settings.get("hooks", {})
    if isinstance(groups, dict) and all(_is_list_of_groups(groups.get(event, [])) for event in _EVENTS):
        return groups
    raise PlainlyError(f'{file}: "hooks" does not have the form that Codex reads, so the file stays as it is.')


def _is_list_of_groups(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(group, dict) and isinstance(group.get("hooks", []), list) for group in value
    )


def _our_places(groups: list[Json]) -> list[tuple[int, int]]:
    return [
        (outer, inner)
        for outer, group in enumerate(groups)
        for inner, hook in enumerate(group.get("hooks", []))
        if isinstance(hook, dict) and _OUR_COMMAND.fullmatch(str(hook.get("command")))
    ]


def _take_out(groups: list[Json]) -> int:
    """Remove our hooks, and give the place for a new group: that of our old one, or the end."""
    emptied = None
    for outer, inner in reversed(_our_places(groups)):
        del groups[outer]["hooks"][inner]
        if not groups[outer]["hooks"]:
            del groups[outer]
            emptied = outer
    return len(groups) if emptied is None else emptied


def _add(groups_by_event: dict[str, list[Json]], project: Path | None) -> None:
    for event in _EVENTS:
        groups = groups_by_event.setdefault(event, [])
        groups.insert(_take_out(groups), _group(event, project))


def _remove(settings: Json, file: Path) -> None:
    groups_by_event = _groups_by_event(settings, file)
    for event in [event for event in _EVENTS if _our_places(groups_by_event.get(event, []))]:
        _take_out(groups_by_event[event])
        if not groups_by_event[event]:
            del groups_by_event[event]
        if not groups_by_event:
            del settings["hooks"]


def _check_path() -> Diagnosis:
    if program := shutil.which("plainly"):
        return Diagnosis(f"The hooks run {program}.")
    return Diagnosis("The hooks of a project need `plainly` on PATH.", "Add its folder to PATH.")
