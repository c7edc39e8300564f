"""The `commit-msg` hook of a git repository.

The check is a marked block of shell. It goes into an existing shell hook, because tools such as husky read the name
of their own file. A hook of any other kind gets a new name, and runs after the check.
"""

import os
import re
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.fence import check_project_files
from plainly.files import read_text, write_text
from plainly.install.launcher import remember_program
from plainly.project.git import Repository

_KEPT_NAME = "commit-msg.before-plainly"
_START, _END = "# >>> plainly", "# <<< plainly"
# It holds no path of this machine, because a project can commit its hooks folder.
_BLOCK = f"""\
{_START}: checks the commit message. `plainly uninstall git` removes this block.
(
    # Git writes the message of a merge, and can copy the subjects of old commits into it.
    git rev-parse --quiet --verify MERGE_HEAD >/dev/null && exit 0
    program=$(cat "${{XDG_STATE_HOME:-$HOME/.local/state}}/plainly/program" 2>/dev/null) || :
    [ -x "$program" ] || program=$(command -v plainly) || program="$HOME/.local/bin/plainly"
    if [ ! -x "$program" ]; then
        echo "plainly is not installed, so nothing checked this commit message." >&2
        exit 0
    fi
    # plainly reads a line that starts with "#" as a comment, but git can have another mark.
    mark=$(git config core.commentString || git config core.commentChar) && [ "$mark" != auto ] || mark="#"
    report=$(
        LC_ALL=C awk -v mark="$mark" 'index($0, mark) == 1 {{ $0 = "#" substr($0, length(mark) + 1) }} 1' <"$1" |
            "$program" lint --kind commit-message --stdin-filename "$1" 2>&1
    ) && exit 0
    code=$?
    printf '%s\\n' "$report" >&2
    if [ "$code" != 1 ]; then
        echo "plainly failed, so nothing checked this commit message." >&2
        exit 0
    fi
    printf '%s\\n' "The commit stopped. To correct your message, commit again with: --edit --file '$1'" \\
        "To skip the check, add --no-verify." >&2
    exit 1
) || exit 1
{_END}
"""
_ALONE = "#!/bin/sh\n"
_CHAINED = f'{_ALONE}kept="$(dirname "$0")/{_KEPT_NAME}"\n[ ! -x "$kept" ] || exec "$kept" "$@"\n'
_SHELL_LINE = re.compile(r"#![ \t]*\S*/(?:env[ \t]+)?(?:ba|da|k|z)?sh(?:[ \t][^\r\n]*)?\n")


def install(cwd: Path) -> list[str]:
    repository = Repository(cwd)
    hook = _hook_of(repository)
    script = _read(hook)
    rest = _without_block(script)
    notes = []
    if rest == script and not _takes_block(hook, script):
        rest = _ALONE
        if os.path.lexists(hook):
            notes.append(f"The hook that was there is now {_set_aside(hook)}. It runs after the check.")
            rest = _CHAINED
    if not hook.is_relative_to(repository.own_path("objects").resolve().parent):
        notes.append("The setting core.hooksPath names that folder. Each repository that uses it gets the check.")

    first_line, _, body = rest.partition("\n")
    wanted = f"{first_line}\n{_BLOCK}{body}"
    remember_program()
    if wanted == script and os.access(hook, os.X_OK):
        return [f"The check of commit messages is already in {hook}."]
    hook.parent.mkdir(parents=True, exist_ok=True)
    write_text(hook, wanted)
    if not os.access(hook, os.X_OK):
        hook.chmod(0o755)
    return [f"Added the check of commit messages to {hook}.", *notes]


def uninstall(cwd: Path) -> list[str]:
    hook = _hook_of(Repository(cwd))
    script = _read(hook)
    rest = _without_block(script)
    if rest == script:
        return []
    kept = hook.with_name(_KEPT_NAME)
    if rest == _CHAINED and os.path.lexists(kept):
        kept.replace(hook)
    elif rest in (_ALONE, _CHAINED):
        hook.unlink()
    else:
        write_text(hook, rest)
    return [f"Removed the check of commit messages from {hook}."]


def is_installed(cwd: Path) -> bool:
    """False also outside a repository."""
    try:
        hook = _hook_of(Repository(cwd))
    except PlainlyError:
        return False
    script = _read(hook)
    return _without_block(script) != script and os.access(hook, os.X_OK)


def _hook_of(repository: Repository) -> Path:
    named = repository.own_path("hooks")
    # A clone brings the links of a hooks folder in the working tree. Those in the folder of git are the user's own.
    place = Path(os.path.normpath(named))
    if place.is_relative_to(repository.top) and not place.is_relative_to(repository.top / ".git"):
        check_project_files(repository.top, named / "commit-msg")
    folder = named.resolve()
    if folder.exists() and not folder.is_dir():
        raise PlainlyError(f"Git looks for hooks in {folder}, which is not a folder. See `git config core.hooksPath`.")
    return folder / "commit-msg"


def _read(hook: Path) -> str:
    try:
        return read_text(hook) if hook.is_file() else ""
    except PlainlyError:  # It is a binary program.
        return ""


def _without_block(script: str) -> str:
    before, _, rest = script.partition(_START)
    _, end, after = rest.partition(f"{_END}\n")
    return before + after if end else script


def _takes_block(hook: Path, script: str) -> bool:
    """The target of a link can serve other hooks too, and a hook that is not executable must stay off."""
    if not _SHELL_LINE.match(script) or hook.is_symlink():
        return False
    return hook.stat().st_nlink == 1 and os.access(hook, os.X_OK)


def _set_aside(hook: Path) -> Path:
    kept = hook.with_name(_KEPT_NAME)
    if os.path.lexists(kept):
        raise PlainlyError(f"{kept} exists, so plainly has no place to keep the hook {hook}. Move one of them.")
    return hook.rename(kept)
