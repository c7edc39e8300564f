"""One file of a `commit-msg` hook, and the marked block of shell in it that runs the check.

The block goes into an existing shell hook, because tools such as husky read the name of their own file.
A hook of any other kind gets a new name, and runs after the check.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.files import read_text, write_text

_KEPT_NAME = "commit-msg.before-plainly"
_START, _END = "# >>> plainly", "# <<< plainly"
# It holds no path of this machine, because a project can commit its hooks folder.
_BLOCK = f"""\
{_START}: checks the commit message. `plainly uninstall git` removes this block.
(
    program=$(cat "${{XDG_STATE_HOME:-$HOME/.local/state}}/plainly/program" 2>/dev/null) || :
    [ -x "$program" ] || program=$(command -v plainly) || program="$HOME/.local/bin/plainly"
    if [ ! -x "$program" ]; then
        echo "plainly is not installed, so nothing checked this commit message." >&2
        exit 0
    fi
    report=$("$program" lint --commit-hook -- "$1" 2>&1) && exit 0
    code=$?
    printf '%s\\n' "$report" >&2
    [ "$code" != 1 ] || exit 1
    echo "plainly failed, so nothing checked this commit message." >&2
) || exit 1
{_END}
"""
_ANY_BLOCK = re.compile(rf"{_START}.*?{_END}(?:\r?\n|\Z)", re.DOTALL)
_SHELL_LINE = re.compile(r"#![ \t]*\S*/(?:env[ \t]+)?(?:ba|da|k|z)?sh(?:[ \t][^\r\n]*)?\n")
# The script of husky 8 runs the whole hook again, or skips it. So the block goes below the line that loads it.
_HEAD = re.compile(r"(?:#!.*\n)?(?:(?:[ \t]*(?:#.*)?\n)*(?:\.|source) .*/husky\.sh\"?\n)?")

SHELL_HEAD = "#!/bin/sh\n"
HUSKY_8_HEAD = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n'
_KEPT = f'kept="$(dirname "$0")/{_KEPT_NAME}"\n'
_RUN_KEPT = f'{_KEPT}[ ! -x "$kept" ] || exec "$kept" "$@"\n'
_READ_KEPT = f'{_KEPT}[ ! -f "$kept" ] || exec sh -e "$kept" "$@"\n'


@dataclass(frozen=True)
class HookFile:
    path: Path
    head: str = SHELL_HEAD  # The start of a new file. It is empty if `sh` reads the file, whatever its mode.

    @property
    def has_check(self) -> bool:
        return bool(_ANY_BLOCK.search(self.script))

    @property
    def is_current(self) -> bool:
        return self.script == _with_block(self.script) and self._is_on

    @property
    def script(self) -> str:
        try:
            return read_text(self.path) if self.path.is_file() else ""
        except PlainlyError:  # It is a binary program.
            return ""

    def add_check(self) -> Path | None:
        """The new name of the hook that was there, if it needed one."""
        script, kept = self.script, None
        if not os.path.lexists(self.path):
            script = self.head
        elif not self.has_check and not self._takes_block:
            kept = self._set_aside()
            script = SHELL_HEAD + (_RUN_KEPT if self.head else _READ_KEPT)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_text(self.path, _with_block(script))
        if not self._is_on:
            self.path.chmod(0o755)
        return kept

    def remove_check(self) -> None:
        rest = _ANY_BLOCK.sub("", self.script)
        kept = self.path.with_name(_KEPT_NAME)
        only_runs_kept = rest in (SHELL_HEAD + _RUN_KEPT, SHELL_HEAD + _READ_KEPT)
        if only_runs_kept and os.path.lexists(kept):
            kept.replace(self.path)
        elif only_runs_kept or rest in ("", SHELL_HEAD, HUSKY_8_HEAD):
            self.path.unlink()
        else:
            write_text(self.path, rest)

    @property
    def _is_on(self) -> bool:
        return not self.head or os.access(self.path, os.X_OK)

    @property
    def _takes_block(self) -> bool:
        """The target of a link can serve other hooks too, and a hook that is off must stay off."""
        is_shell = _SHELL_LINE.match(self.script) if self.head else self.script
        return bool(is_shell) and not self.path.is_symlink() and self.path.stat().st_nlink == 1 and self._is_on

    def _set_aside(self) -> Path:
        kept = self.path.with_name(_KEPT_NAME)
        if os.path.lexists(kept):
            raise PlainlyError(
                f"{kept} exists, so plainly has no place to keep the hook {self.path}. Move one of them."
            )
        return self.path.rename(kept)


def _with_block(script: str) -> str:
    return _HEAD.sub(lambda head: head[0] + _BLOCK, _ANY_BLOCK.sub("", script), count=1)
