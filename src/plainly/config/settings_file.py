"""Reads one settings file: its values, its profiles and its overrides."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, get_args

from plainly.config import simple_english
from plainly.config.layers import Layer, SetValue, blaming, read_layer
from plainly.config.linked_files import read_unicode, with_linked_files
from plainly.config.own_rules import CUSTOM_RULES
from plainly.config.schema import PROFILE, Key, Table, dotted, shown
from plainly.errors import PlainlyError
from plainly.settings import Profile

FORMAT_VERSION = 1
PYPROJECT = "pyproject.toml"
BUILT_IN_PROFILES: tuple[str, ...] = get_args(Profile)

# A cloned repository must not choose a program to run, a server to call, a model, or what goes into the user's log.
_USER_ONLY: tuple[Key, ...] = (("writer",), ("review",), ("judge",), ("vale",), ("gates", "observe"))
_WHOLE_PROJECT_ONLY: tuple[Key, ...] = (("include",), ("exclude",), CUSTOM_RULES)
_LOOKALIKES = {"“": "a curly quote", "”": "a curly quote", "‘": "a curly quote", "\xa0": "a no-break space"}


class CustomProfile(NamedTuple):
    extends: SetValue
    layer: Layer


class Override(NamedTuple):
    matches: Callable[[str], bool]  # Takes a path that is relative to the project.
    layer: Layer


@dataclass
class SettingsFile:
    path: Path
    layer: Layer = field(default_factory=dict)
    profiles: dict[str, CustomProfile] = field(default_factory=dict)
    overrides: list[Override] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    extends: list[str] = field(default_factory=list)  # Other settings files, as this one names them.

    def with_each_layer(self, change: Callable[[Layer], Layer]) -> "SettingsFile":
        return replace(
            self,
            layer=change(self.layer),
            profiles={name: one._replace(layer=change(one.layer)) for name, one in self.profiles.items()},
            overrides=[one._replace(layer=change(one.layer)) for one in self.overrides],
        )


def is_user_only(key: Key) -> bool:
    return any(key[: len(prefix)] == prefix for prefix in _USER_ONLY)


def settings_table(path: Path, text: str | None = None) -> Table | None:
    """The settings in a TOML file, or in `text` as its new content. None if a pyproject.toml has none."""
    text = read_unicode(path) if text is None else text
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise PlainlyError(f"{path}: the file is not valid TOML: {error}.{_lookalike_hint(text, error)}") from error
    tools = document.get("tool")
    if isinstance(tools, dict) and "plainly" in tools:
        with blaming(str(path)):
            return _as_table(tools["plainly"], "tool.plainly")
    return None if path.name == PYPROJECT else document


def read_settings_file(
    path: Path, environ: Mapping[str, str], fence: Path | None, text: str | None = None
) -> SettingsFile:
    """`fence` is the folder of the project, or None for the user's own file. `text` replaces the saved content."""
    if path.suffix.lower() == ".json":
        table, notes = simple_english.translate(path)
    else:
        table, notes = settings_table(path, text) or {}, []

    def layer_of(values: Table, origin: str) -> Layer:
        layer = read_layer(values, origin)
        for key in [key for key in layer if fence and is_user_only(key)]:
            notes.append(f'{origin}: "{dotted(key)}" has no effect here. Set it with `plainly config set --user`.')
            del layer[key]
        return with_linked_files(layer, path.parent, environ, fence)

    with blaming(str(path)):
        _check_version(table.pop("version", FORMAT_VERSION))
        profiles = _as_table(table.pop("profiles", {}), "profiles")
        profiles = {name: _as_table(values, dotted(("profiles", name))) for name, values in profiles.items()}
        bases = _file_names(table.pop("extends", []))
        overrides = table.pop("overrides", [])
        if not isinstance(overrides, list) or not all(isinstance(values, dict) for values in overrides):
            raise PlainlyError('"overrides" takes a list of tables. Start each one with [[overrides]].')
    file = SettingsFile(path, layer_of(table, str(path)), notes=notes, extends=bases)
    for name, values in profiles.items():
        origin = f"{path} (profile {dotted((name,))})"
        with blaming(origin):
            extends = SetValue(_base_of(name, values), origin)
        file.profiles[name] = CustomProfile(extends, layer_of(values, origin))
    for number, values in enumerate(overrides, 1):
        origin = f"{path} (override {number})"
        with blaming(origin):
            matches = _matcher(values)
        file.overrides.append(Override(matches, layer_of(values, origin)))
    return file


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise PlainlyError(f'"version" takes the number {FORMAT_VERSION}, not {shown(version)[:80]}.')
    if version > FORMAT_VERSION:
        raise PlainlyError(
            f"the file has format version {version}, and this plainly reads version {FORMAT_VERSION}. Upgrade plainly."
        )


def _as_table(value: object, name: str) -> Table:
    if not isinstance(value, dict):
        raise PlainlyError(f'"{name}" takes a table, not {shown(value)[:80]}.')
    return value


def _file_names(value: object) -> list[str]:
    names: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and name for name in names):
        raise PlainlyError(f'"extends" takes the path of a settings file, or a list of them, not {shown(value)[:80]}.')
    return names


def _base_of(name: str, values: Table) -> str:
    """Takes `extends` out of the values. A table with the name of a built-in profile adjusts that profile."""
    if PROFILE[0] in values:
        raise PlainlyError('a profile has no key "profile". The nearest valid name is "extends".')
    base = values.pop("extends", name if name in BUILT_IN_PROFILES else BUILT_IN_PROFILES[0])
    if not isinstance(base, str):
        raise PlainlyError(f'"extends" takes the name of one profile or settings file, not {shown(base)[:80]}.')
    if name in BUILT_IN_PROFILES and base != name:
        raise PlainlyError('a built-in profile cannot have "extends". Give this profile a name of its own.')
    return base


def _matcher(values: Table) -> Callable[[str], bool]:
    """Takes `paths` out of the values."""
    from plainly.globs import compile_globs

    patterns = values.pop("paths", None)
    if not patterns or not isinstance(patterns, list) or not all(isinstance(item, str) for item in patterns):
        raise PlainlyError('an override needs "paths", a list of patterns such as ["docs/api/**"].')
    for key in _WHOLE_PROJECT_ONLY:
        if key[0] in values:
            raise PlainlyError(f'"{dotted(key)}" belongs at the top of the file, not in an override.')
    try:
        return compile_globs(patterns).match_file
    except ValueError as error:
        raise PlainlyError(f'"paths" has a pattern that is not valid: {error}.') from error


def _lookalike_hint(text: str, error: Exception) -> str:
    """A word processor or a web page puts in characters that look right and are not TOML."""
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    return f" That is {_LOOKALIKES[character]}. Type the plain character." if character in _LOOKALIKES else ""
