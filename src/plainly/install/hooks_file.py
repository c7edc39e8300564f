"""Installs a launcher, and its entries in a JSON file that can also hold the hooks of the user."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from plainly.adapters.host import Json
from plainly.errors import PlainlyError
from plainly.fence import check_project_files
from plainly.files import read_bytes
from plainly.install.installer import Diagnosis, install_again
from plainly.install.json_file import check_json_file, edit_json, original_json, read_json
from plainly.install.launcher import check_program
from plainly.install.owned_folder import fill_folder, remove_folder, stale_files

_FOLDER, _SCRIPT = "plainly", "launch.sh"
LAUNCHER = f"{_FOLDER}/{_SCRIPT}"  # From the folder of the file. An entry with this text belongs to plainly.


@dataclass(frozen=True)
class HooksFile:
    host: str
    project: Path | None
    path: Path
    script: str  # The text of the launcher.
    entries: Mapping[str, Json]  # By event.
    table: str = "hooks"  # The key whose value has a list of entries for each event.
    header: Json = field(default_factory=dict)  # The other keys that the file must have.

    def __post_init__(self) -> None:
        check_json_file(self.project, self.path)
        check_project_files(self.project, self._folder / _SCRIPT)

    def install(self) -> list[str]:
        current = self._own_entries()  # A broken file stops the install before it writes anything.
        lines = fill_folder(self._folder, self._files)
        if current == self._wanted:
            return [*lines, f"{self.path} is up to date."]
        edit_json(self.path, self._remove)  # In a step of its own, so that no backup holds only old entries of ours.
        edit_json(self.path, self._add)
        return [*lines, f"Added the hooks to {self.path}."]

    def uninstall(self) -> list[str]:
        removed = self._is_installed() and edit_json(self.path, self._remove)
        lines = [f"Removed the hooks from {self.path}."] if removed else []
        return lines + (remove_folder(self._folder, self._files) if self._has_launcher() else [])

    def check(self) -> list[Diagnosis]:
        if not self._is_installed():
            return []
        remedy = install_again(self.host, self.project)
        if self._own_entries() != self._wanted:
            return [Diagnosis(f"The hooks in {self.path} differ from those of this plainly.", remedy)]
        if stale_files(self._folder, self._files):
            return [Diagnosis(f"{self._folder / _SCRIPT} is missing, or differs from this plainly.", remedy)]
        return [Diagnosis(f"The hooks in {self.path} are up to date."), check_program()]

    @property
    def _folder(self) -> Path:
        return self.path.parent / _FOLDER

    @property
    def _files(self) -> dict[str, str]:
        return {_SCRIPT: self.script}

    @property
    def _wanted(self) -> dict[str, list[Json]]:
        return {event: [entry] for event, entry in self.entries.items()}

    def _has_launcher(self) -> bool:
        return (self._folder / _SCRIPT).is_file()

    def _is_installed(self) -> bool:
        """It does not parse the file, because a fault in a file without plainly is not ours to report."""
        return self._has_launcher() or LAUNCHER.encode() in read_bytes(self.path)

    def _own_entries(self) -> dict[str, list[Json]]:
        lists = self._lists(read_json(self.path))
        return {event: own for event, entries in lists.items() if (own := list(filter(_is_ours, entries)))}

    def _lists(self, settings: Json) -> dict[str, list[Json]]:
        table = settings.get(self.table, {})
        if not isinstance(table, dict) or not all(isinstance(table.get(event, []), list) for event in self.entries):
            raise PlainlyError(f'{self.path}: "{self.table}" must have a list for each event. The file stays as it is.')
        return {event: entries for event, entries in table.items() if isinstance(entries, list)}

    def _add(self, settings: Json) -> None:
        for key, value in self.header.items():
            settings.setdefault(key, value)
        for event, entry in self.entries.items():
            settings.setdefault(self.table, {}).setdefault(event, []).append(entry)

    def _remove(self, settings: Json) -> None:
        """Also remove each key that only the install needed."""
        lists = {event: entries for event, entries in self._lists(settings).items() if any(map(_is_ours, entries))}
        if not lists:
            return
        original, table = original_json(self.path), settings[self.table]
        for event, entries in lists.items():
            table[event] = [entry for entry in entries if not _is_ours(entry)]
            if not table[event] and event not in self._lists(original):
                del table[event]
        if not table and self.table not in original:
            del settings[self.table]
        rest = {key: value for key, value in settings.items() if key in original or key not in self.header}
        if rest == original:
            settings.clear()
            settings.update(rest)


def scope_of(project: Path | None) -> str:
    """The last argument of a launcher. It tells the two installs apart, where a host runs both."""
    return "project" if project else "user"


def _is_ours(entry: object) -> bool:
    return LAUNCHER in json.dumps(entry)
