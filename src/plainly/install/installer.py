"""What the installer of a host must give. A module with these functions satisfies it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

HOOK_SECONDS = 60  # The time limit to set in a host. The client's own deadline leaves room inside it.


@dataclass(frozen=True)
class Diagnosis:
    """One line of `plainly doctor`."""

    text: str
    remedy: str = ""  # Empty if all is well.


def install_again(host: str, project: Path | None) -> str:
    """The remedy for files that are out of date."""
    return f"Run `plainly install {host}{' --project' if project else ''}`."


class Installer(Protocol):
    """`project` is the folder of one project, or None for all the projects of the user."""

    def install(self, project: Path | None) -> list[str]:
        """Each line tells the user what changed or what to do next. A second run changes nothing."""

    def uninstall(self, project: Path | None) -> list[str]:
        """Empty if nothing was installed."""

    def check(self, project: Path | None) -> list[Diagnosis]:
        """Empty if nothing is installed."""
