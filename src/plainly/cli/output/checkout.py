"""File names for a code host, which counts from the top of the repository and not from the working folder."""

import os
from pathlib import Path, PurePath


class Checkout:
    def __init__(self) -> None:
        here = Path.cwd()
        self._top = next((folder for folder in (here, *here.parents) if os.path.lexists(folder / ".git")), here)

    def place_of(self, name: str) -> PurePath:
        """It is absolute only for a file outside the repository."""
        path = PurePath(os.path.abspath(name))
        return path.relative_to(self._top) if path.is_relative_to(self._top) else path
