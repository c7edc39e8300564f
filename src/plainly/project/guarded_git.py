"""Git for a hook, which runs outside the sandbox of the agent, and in repositories that nobody chose."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.project.git import GitError, Repository

_NO_PROGRAMS = {"core.fsmonitor": "", "core.hooksPath": os.devnull}
_NO_TRANSPORT = {"GIT_ALLOW_PROTOCOL": "none", "GIT_OPTIONAL_LOCKS": "0"}  # A partial clone fetches what it lacks.
_GREP = ("grep", "-h", "-I", "-F", "-f-", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")


class GuardedRepository(Repository):
    """It starts no program that the settings of the repository name, and it never makes the agent wait for long."""

    seconds = 3

    def __init__(self, top: Path) -> None:
        self.top = top
        self._settings = dict(_NO_PROGRAMS)

    def run(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
        settings = {"GIT_CONFIG_COUNT": str(len(self._settings))}
        for number, (key, value) in enumerate(self._settings.items()):
            settings |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return super().run(*arguments, stdin=stdin, variables={**_NO_TRANSPORT, **settings, **(variables or {})})

    def turn_off_filters(self) -> None:
        """Call this before git compares the work tree with a commit."""
        keys = os.fsdecode(self.run("config", "--list", "--name-only", "-z")).split("\0")
        self._settings |= dict.fromkeys((key for key in keys if key.startswith("filter.")), "")

    def ignores(self, name: str) -> bool:
        with suppress(PlainlyError):  # Git says no with an exit code.
            return bool(self.run("check-ignore", "--", f"./{name}"))
        return False

    def lines_around(self, phrases: Iterable[str], context: int, commits: Sequence[str], paths: Sequence[str]) -> str:
        """The lines that have one of the phrases, with their context. With no commits, those of the work tree."""
        where = (*(commits or ["--untracked"]), "--", *paths)
        try:
            found = self.run(*_GREP, f"-C{context}", *where, stdin="\n".join(phrases).encode(errors="replace"))
        except GitError:  # No line matches, or there is no commit yet.
            return ""
        return found.decode(errors="replace")
