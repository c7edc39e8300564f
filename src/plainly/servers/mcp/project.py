"""The folder that the server works in. No tool reads a text outside it, or writes there."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from plainly.config.loading import Loader
from plainly.errors import PlainlyError
from plainly.linting.stamp import program_stamp
from plainly.project.collection import STDIN


@dataclass(frozen=True)
class Project:
    root: Path  # Resolved. It is the working folder of the process.
    load: Loader
    has_files: bool
    _stamp: bytes = field(default_factory=program_stamp)

    @classmethod
    def enter(cls, folder: Path | None, load: Loader) -> Self:
        """Some hosts start a server in the home folder or at the top of the disk. Nobody chose that as a project."""
        if folder:
            os.chdir(folder)
        root = Path.cwd().resolve()
        return cls(root, load, has_files=folder is not None or not Path.home().resolve().is_relative_to(root))

    @property
    def can_use_cache(self) -> bool:
        """After an upgrade, this process still runs the old code. It must not store results as those of the new."""
        return program_stamp() == self._stamp

    def place_of(self, path: str | Path) -> str:
        """The path from the root, with each link resolved. The file does not have to exist."""
        if not str(path) or "\0" in str(path):
            raise PlainlyError(f"{str(path)!r} is not a path.")
        place = Path(os.path.realpath(self.root / path))
        if not place.is_relative_to(self.root):
            raise PlainlyError(f"{path}: this path leads out of the project {self.root}, so plainly does not use it.")
        inside = place.relative_to(self.root)
        if ".git" in map(str.lower, inside.parts):
            raise PlainlyError(f"{path}: this path leads into the folder .git, so plainly does not use it.")
        return os.path.join(os.curdir, inside) if str(inside) == STDIN else str(inside)

    def existing(self, path: str | Path) -> str:
        """As `place_of`, for a file or a folder that a tool reads or writes."""
        if path == STDIN:
            raise PlainlyError('"-" is not a path here, because a server has no standard input. Give the text itself.')
        if not self.has_files:
            raise PlainlyError(
                f"The server runs in {self.root}, which is not a project, so it takes only text. "
                "The user can name a project with the option --project in the settings of the host."
            )
        place = self.place_of(path)
        if not os.path.exists(place):
            raise PlainlyError(f"{path}: there is no such file or folder in the project {self.root}.")
        if not os.path.isfile(place) and not os.path.isdir(place):  # A pipe can block for ever.
            raise PlainlyError(f"{path}: this is not a regular file.")
        return place
