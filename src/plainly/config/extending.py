"""Reads the settings files that a file extends, so that several repositories can share one style."""

import os
from collections.abc import Mapping
from pathlib import Path

from plainly.config.layers import SetValue, blaming, merge
from plainly.config.linked_files import linked_path
from plainly.config.schema import PROFILE
from plainly.config.settings_file import (
    BUILT_IN_PROFILES,
    CustomProfile,
    SettingsFile,
    read_settings_file,
    settings_table,
)
from plainly.errors import PlainlyError

_SUFFIX = ".toml"
_MOST_FILES = 32


def read_with_bases(
    path: Path, environ: Mapping[str, str], fence: Path | None, text: str | None = None
) -> list[SettingsFile]:
    """The files that `path` extends, the weakest first, and then that file. See `read_settings_file`."""
    return _Reader(environ, fence).with_bases(read_settings_file(path, environ, fence, text), ())


class _Reader:
    def __init__(self, environ: Mapping[str, str], project: Path | None) -> None:
        self._environ, self._project = environ, project
        self._count = 0

    def with_bases(self, file: SettingsFile, heirs: tuple[Path, ...]) -> list[SettingsFile]:
        heirs = (*heirs, Path(os.path.realpath(file.path)))
        files = [base for name in file.extends for base in self._read(SetValue(name, str(file.path)), file, heirs)]
        for name, profile in list(file.profiles.items()):
            if profile.extends.value.endswith(_SUFFIX) and profile.extends.value not in file.profiles:
                bases = self._read(profile.extends, file, heirs)
                files += _as_profile(bases, profile.extends.origin)
                file.profiles[name] = profile._replace(extends=profile.extends._replace(value=str(bases[-1].path)))
        # A file that two bases share counts at its first place, so that it undoes neither of them.
        firsts: dict[tuple[Path, bool], SettingsFile] = {}
        for base in files:
            firsts.setdefault((base.path, bool(base.layer or base.overrides)), base)
        return [*firsts.values(), file]

    def _read(self, named: SetValue, heir: SettingsFile, heirs: tuple[Path, ...]) -> list[SettingsFile]:
        with blaming(f'{named.origin}: "extends"'):
            path = self._path(named.value, heir.path.parent)
            self._count += 1
            if path in heirs:
                raise PlainlyError(f"the files extend each other: {' > '.join(map(str, [*heirs, path]))}.")
            if self._count > _MOST_FILES:
                raise PlainlyError(f"one file can extend at most {_MOST_FILES} others.")
            if settings_table(path) is None:
                raise PlainlyError(f"{path} has no table [tool.plainly].")
        # Other people write a shared file, so it has the limits of a project, also where the user's own file names it.
        fence = self._project if self._project and path.is_relative_to(self._project) else path.parent
        return self.with_bases(read_settings_file(path, self._environ, fence), heirs)

    def _path(self, name: str, folder: Path) -> Path:
        if name in BUILT_IN_PROFILES:
            raise PlainlyError(f'at the top of a file, it takes a settings file. Write profile = "{name}".')
        if "://" in name:
            raise PlainlyError("plainly downloads no settings. Name a local copy, such as one in a git submodule.")
        path = Path(os.path.realpath(linked_path(name, folder, self._environ)))
        if path.suffix != _SUFFIX:
            raise PlainlyError(f"{path} is not a {_SUFFIX} file.")
        return path


def _as_profile(files: list[SettingsFile], origin: str) -> list[SettingsFile]:
    """The values count only where a profile extends them. That profile has the path of the last file as its name."""
    if with_overrides := next((file for file in files if file.overrides), None):
        raise PlainlyError(
            f'{origin}: {with_overrides.path} has overrides, which no profile can hold. Put "extends" at the top of '
            "the file."
        )
    layer = merge(file.layer for file in files)
    base = layer.pop(PROFILE, SetValue(BUILT_IN_PROFILES[0], origin))
    files[-1].profiles[str(files[-1].path)] = CustomProfile(base, layer)
    return [SettingsFile(file.path, profiles=file.profiles, notes=file.notes) for file in files]
