"""The shell script between a host and plainly. It exits with 0 also when plainly is missing or broken.

The script holds no path of this machine, so a project can commit it, and it stays the same across upgrades.
"""

import json
import os
import shlex
import shutil
import sysconfig
from collections.abc import Callable
from pathlib import Path

from plainly import __version__
from plainly.adapters.host import Json
from plainly.files import read_text, write_text
from plainly.install.installer import Diagnosis
from plainly.install.program_version import version_of
from plainly.places import state_folder

MISSING = (
    "plainly is not installed, so its gates are off. "
    "Run `uv tool install SOURCE` or `pipx install SOURCE`, where SOURCE is a clone or the git URL of plainly. "
    "Then run `plainly doctor --download`."
)
BROKEN = "plainly did not start, so it checked nothing. Run `plainly doctor`."

_SCRIPT = """\
#!/bin/sh
# Runs `plainly hook {host}`. It always exits with 0, because a host can take another code as a denial.
state="${{XDG_STATE_HOME:-$HOME/.local/state}}/plainly"
program=
[ -r "$state/program" ] && IFS= read -r program <"$state/program"
[ -x "$program" ] || program=$(command -v plainly) || program="$HOME/.local/bin/plainly"

if [ -x "$program" ]; then
    "$program" hook {host} "$@" || printf %s {broken}
    exit 0
fi

cat >/dev/null
umask 077
mark="$state/host-sessions/{host}-missing-{occasion}"
if mkdir -p "${{mark%/*}}" 2>/dev/null && (set -C && : >"$mark") 2>/dev/null; then
    printf %s {missing}
else
    printf %s {neutral}
fi
exit 0
"""


def launcher_script(
    host: str, warning: Callable[[str], Json | None], *, neutral: Json | None = None, session_variable: str = ""
) -> str:
    """`warning` makes the answer that shows a text and gives no opinion, and `neutral` is that answer with no text.

    The install command shows once for each session, or once a day if no variable names the session.
    """
    today = "$(date +%Y%m%d)"
    return _SCRIPT.format(
        host=host,
        occasion=f"${{{session_variable}:-{today}}}" if session_variable else today,
        broken=_argument(warning(BROKEN)),
        missing=_argument(warning(MISSING)),
        neutral=_argument(neutral),
    )


def remember_program() -> None:
    """Tell the launchers where this plainly is, because a host that starts from a desktop can have another PATH."""
    beside_python = Path(sysconfig.get_path("scripts"), "plainly")
    if program := beside_python if beside_python.exists() else shutil.which("plainly"):
        write_text(_program_file(), f"{program}\n", private=True)


def check_program() -> Diagnosis:
    """Look for plainly in the same order as a launcher, and see that it starts."""
    remembered = read_text(_program_file()).rstrip("\n") if _program_file().exists() else ""
    places = (remembered, shutil.which("plainly") or "", os.path.expanduser("~/.local/bin/plainly"))
    remedy = "Run `plainly install` for this host again."
    if not (program := next((place for place in places if os.access(place, os.X_OK)), None)):
        return Diagnosis("The hooks cannot find the plainly program.", remedy)
    version = version_of(program)
    if version != f"plainly {__version__}":
        return Diagnosis(f"The hooks run {program}, which {f'is {version}' if version else 'does not start'}.", remedy)
    return Diagnosis(f"The hooks run {program}.")


def _program_file() -> Path:
    return Path(state_folder(), "program")


def _argument(answer: Json | None) -> str:
    return shlex.quote("" if answer is None else json.dumps(answer))
