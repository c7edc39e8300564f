"""Installs a plugin or a package: one folder that a host loads with no change of its settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from plainly.errors import PlainlyError
from plainly.fence import check_project_files
from plainly.install.installer import Diagnosis, install_again
from plainly.install.owned_folder import fill_folder, remove_folder, stale_files


@dataclass(frozen=True)
class Package:
    host: str
    project: Path | None
    folder: Path
    noun: str  # The word of the host for it.
    marker: str  # A folder with this file belongs to plainly.
    files: Callable[[], Mapping[str, str]]  # The text of each file, by its path in the folder.

    def __post_init__(self) -> None:
        if self.project:
            check_project_files(self.project, *(self.folder / name for name in self.files()))

    @property
    def is_installed(self) -> bool:
        return (self.folder / self.marker).is_file()

    def install(self) -> list[str]:
        if self.folder.exists() and any(self.folder.iterdir()) and not self.is_installed:
            raise PlainlyError(
                f"{self.folder} holds files that are not the {self.noun} of plainly. Move them, and try again."
            )
        return fill_folder(self.folder, self.files())

    def uninstall(self) -> list[str]:
        return remove_folder(self.folder, self.files()) if self.is_installed else []

    def check(self) -> Diagnosis:
        subject = f"The {self.noun} in {self.folder}"
        if stale := stale_files(self.folder, self.files()):
            remedy = install_again(self.host, self.project)
            return Diagnosis(f"{subject} differs from this plainly: {', '.join(stale)}.", remedy)
        return Diagnosis(f"{subject} is up to date.")
