"""Git for a hook, which runs outside the sandbox of the agent, and in repositories that nobody chose."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.project.git import Repository

_NO_PROGRAMS = ("core.fsmonitor=", f"core.hooksPath={os.devnull}")
_NO_TRANSPORT = {"GIT_ALLOW_PROTOCOL": "none", "GIT_OPTIONAL_LOCKS": "0"}  # A partial clone fetches what it lacks.
_GREP = ("grep", "-h", "-I", "-F", "-f-", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")


class GuardedRepository(Repository):
    """It starts no program that the settings of the repository name, and it never makes the agent wait for long."""

    seconds = 3

    def __init__(self, top: Path) -> None:
        self.top = top
        self._settings = list(_NO_PROGRAMS)

    def run(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
        options = (word for setting in self._settings for word in ("-c", setting))
        return super().run(*options, *arguments, stdin=stdin, variables={**_NO_TRANSPORT, **(variables or {})})

    def turn_off_filters(self) -> None:
        """Call this before git compares the work tree with a commit."""
        keys = os.fsdecode(self.run("config", "--list", "--name-only", "-z")).split("\0")
        filters = [key for key in keys if key.startswith("filter.")]
        if any("=" in key for key in filters):
            raise PlainlyError(f"{self.top}: a filter has a name that git cannot turn off.")
        self._settings += [f"{key}=" for key in filters]

    def ignores(self, name: str) -> bool:
        return bool(self._search("check-ignore", "--", f"./{name}"))

    def lines_around(self, phrases: Iterable[str], context: int, commits: Sequence[str], paths: Sequence[str]) -> str:
        """The lines that have one of the phrases, with their context. With no commits, those of the work tree."""
        where = (*(commits or ["--untracked"]), "--", *paths)
        return self._search(*_GREP, f"-C{context}", *where, stdin="\n".join(phrases).encode(errors="replace"))

    def recent_messages(self, count: int) -> str:
        return self._search("log", f"-{count}", "--no-show-signature", "--format=%B", "HEAD", "--")

    def _search(self, *arguments: str, stdin: bytes = b"") -> str:
        try:
            return self.run(*arguments, stdin=stdin).decode(errors="replace")
        except PlainlyError:  # Nothing matches, there is no commit yet, or the time ran out.
            return ""
