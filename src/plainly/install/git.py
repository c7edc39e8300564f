"""The check of commit messages in a git repository."""

from pathlib import Path

from plainly.errors import PlainlyError
from plainly.install.git_hook_file import HookFile
from plainly.install.git_places import find_places
from plainly.install.installer import Diagnosis, install_again
from plainly.install.launcher import check_program, remember_program
from plainly.project.git import Repository

_IDLE_HUSKY = "This project has husky, but git does not run it here."
_SET_UP_HUSKY = "Set it up, as `npm install` does, and then run `plainly install git`."


def install(cwd: Path) -> list[str]:
    hook, others, idle_husky, note = find_places(Repository(cwd))
    remember_program()
    if hook.is_current:
        lines = [f"The check of commit messages is already in {hook.path}."]
    else:
        kept = hook.add_check()
        lines = [f"Added the check of commit messages to {hook.path}."]
        lines += [f"The hook that was there is now {kept}. It runs after the check."] if kept else []
        lines += [note] if note else []
    return lines + _remove_from(others) + ([f"{_IDLE_HUSKY} {_SET_UP_HUSKY}"] if idle_husky else [])


def uninstall(cwd: Path) -> list[str]:
    places = find_places(Repository(cwd))
    return _remove_from([places.lasting, *places.others])


def check(cwd: Path) -> list[Diagnosis]:
    """Empty if nothing is installed, and outside a repository."""
    try:
        hook, others, idle_husky, _ = find_places(Repository(cwd))
    except PlainlyError:
        return []
    remedy = install_again("git", None)
    found = [
        Diagnosis(f"The check is in {other.path}, which git does not run or another tool overwrites.", remedy)
        for other in others
        if other.has_check
    ]
    if idle_husky and idle_husky.has_check and (hook == idle_husky or not hook.has_check):
        found.append(Diagnosis(_IDLE_HUSKY, _SET_UP_HUSKY))
    elif hook.is_current:
        found.append(Diagnosis(f"{hook.path} checks each commit message."))
    elif hook.has_check:
        found.append(Diagnosis(f"The check in {hook.path} is out of date or not executable.", remedy))
    return [*found, check_program()] if found else []


def _remove_from(hooks: list[HookFile]) -> list[str]:
    lines = []
    for hook in hooks:
        if hook.has_check:
            hook.remove_check()
            lines.append(f"Removed the check of commit messages from {hook.path}.")
    return lines
