"""Runs git."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from plainly.errors import PlainlyError


class GitError(PlainlyError):
    """Git ran and refused."""


class Repository:
    seconds: float | None = None  # For each run.

    def __init__(self, folder: Path) -> None:
        """The repository that holds a folder."""
        # Git sets GIT_DIR for the hooks of a linked worktree, and then takes the folder of each call as the top.
        self.top = Path.cwd() if "GIT_DIR" in os.environ else folder
        self.top = Path(self.ask("rev-parse", "--show-toplevel")).resolve()

    def run(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
        environment = {**os.environ, **(variables or {})}
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.top,
                input=stdin,
                capture_output=True,
                env=environment,
                timeout=self.seconds,
            )
        except subprocess.TimeoutExpired as error:
            raise PlainlyError(f"{self.top}: git did not answer in {self.seconds} seconds.") from error
        except (FileNotFoundError, NotADirectoryError) as error:
            raise PlainlyError("This needs git, and the program `git` is not on PATH.") from error
        if done.returncode:
            cause = os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
            raise GitError(f"{self.top}: git says: {cause}")
        return done.stdout

    def ask(self, *arguments: str) -> str:
        """An answer of one line."""
        return os.fsdecode(self.run(*arguments)).removesuffix("\n")

    def commit(self, name: str) -> str | None:
        """The id of the commit that has this name."""
        try:
            return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        except GitError:
            return None

    def own_path(self, name: str) -> Path:
        """Where git keeps one of its own files, such as `hooks` or `index`."""
        return self.top / self.ask("rev-parse", "--git-path", name)

    def personal_ignore_files(self) -> list[Path]:
        """The ignore files that no commit holds: that of the user, and then that of the clone."""
        usual = os.path.join(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git", "ignore")
        of_user = self.ask("config", "--default", usual, "--type=path", "core.excludesFile")
        return [self.top / of_user, self.own_path("info/exclude")]

    def blobs(self, ids: Sequence[str]) -> dict[str, bytes]:
        """The content for each id, from one run of git."""
        if not ids:
            return {}
        answer = self.run("cat-file", "--batch", stdin="".join(f"{blob}\n" for blob in ids).encode())
        contents, position = {}, 0
        for blob in ids:
            start = answer.index(b"\n", position) + 1
            size = answer[position:start].split()[-1]
            if not size.isdigit():
                raise GitError(f"{self.top}: this clone lacks the object {blob}. Run `git fetch`.")
            contents[blob] = answer[start : start + int(size)]
            position = start + int(size) + 1
        return contents
