"""Puts the sources in order: flags, variables, the project's file, the user's file, the profile."""

import os
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from plainly.config.discovery import find_project_file, find_root, user_file
from plainly.config.extending import read_with_bases
from plainly.config.layers import Layer, SetValue, merge
from plainly.config.linked_files import with_linked_files
from plainly.config.own_rules import CUSTOM_RULES, notes_on_patterns, notes_on_terms
from plainly.config.rule_names import RuleNames
from plainly.config.schema import FILE_KEYS, PROFILE, Key, build_settings
from plainly.config.settings_file import BUILT_IN_PROFILES, SettingsFile
from plainly.config.variables import environment_layer, flags_layer
from plainly.errors import PlainlyError, nearest_name_hint
from plainly.settings import Settings
from plainly.terminal import printable

DEFAULT_ORIGIN = "default"
_REPLY_PROFILE = ("gates", "reply", "profile")
_OWN_WORD_LISTS = (("words", "approved"), ("words", "unapproved"))
_RULES_OF_LIMITS: dict[Key, str] = {
    ("limits", "sentence-words"): "long-sentence",
    ("limits", "procedural-sentence-words"): "long-sentence",
    ("limits", "paragraph-sentences"): "long-paragraph",
}
_PRESETS: dict[str, dict[Key, object]] = {
    "plain": {
        ("limits", "sentence-words"): 35,
        ("limits", "procedural-sentence-words"): 28,
        ("limits", "paragraph-sentences"): 8,
        _REPLY_PROFILE: "plain",
    }
}


class Config:
    """All sources of settings for one project. It checks each of them when it is made."""

    def __init__(self, start: Path, root: Path, files: Sequence[SettingsFile], above: Sequence[Layer] = ()) -> None:
        """`files` and then `above` go from the weakest source to the strongest."""
        self.root = root
        self.files = list(dict.fromkeys(file.path for file in files))
        self.notes = [printable(note).replace("\n", " ") for file in files for note in file.notes]
        self._start = start
        self._sources = files
        self._above = above
        self._by_overrides: dict[tuple[bool, ...], Settings] = {}
        self._overrides = [override for file in files for override in file.overrides]
        self._bases = {name: profile.extends for file in files for name, profile in file.profiles.items()}
        for name, base in self._bases.items():
            self._lineage(SetValue(name, base.origin))
        for layer in (*(file.layer for file in files), *(override.layer for override in self._overrides), *above):
            for key in layer.keys() & {PROFILE, _REPLY_PROFILE}:
                self._lineage(layer[key])
        profiles = [profile.layer for file in files for profile in file.profiles.values()]
        layers = [*profiles, *(override.layer for override in self._overrides), *self._layers(None)]
        self.notes += [printable(note) for layer in layers for note in notes_on_patterns(layer)]
        # A profile that is not chosen can set the level of a rule that only it defines.
        own_rules = merge({CUSTOM_RULES: layer[CUSTOM_RULES]} for layer in layers if CUSTOM_RULES in layer)
        self.rule_names = RuleNames(_settings_of(own_rules))
        self._sources = [file.with_each_layer(self.rule_names.checked) for file in files]
        self._above = list(map(self.rule_names.checked, above))
        self.settings = _settings_of(self.entries())
        self.notes += map(printable, notes_on_terms(self.settings.words.terms))

    def for_path(self, path: Path) -> Settings:
        """The settings with the overrides of a path, which does not have to exist."""
        matched = self._matched(path)
        if not any(matched):
            return self.settings
        if matched not in self._by_overrides:
            self._by_overrides[matched] = _settings_of(self.entries(path))
        return self._by_overrides[matched]

    def for_profile(self, name: str) -> Settings:
        """The same settings on another profile."""
        return _settings_of(self._merged([*self._layers(None), {PROFILE: SetValue(name, "the settings")}]))

    def entries(self, path: Path | None = None) -> Layer:
        """Each value that a source sets, with its origin."""
        merged = self._merged(self._layers(path))
        for key in _OWN_WORD_LISTS:
            for rule in self.rule_names.rules if key in merged else ():
                if rule.phrases and rule.phrases.is_vocabulary:  # Most profiles have that rule off.
                    merged.setdefault(("rules", rule.id), SetValue("error", merged[key].origin))
        return merged

    def files_read(self, path: Path) -> list[Path]:
        """The settings files, and the word lists and the style guide that hold for a path."""
        linked = (entry for key, entry in self.entries(path).items() if key[:2] in FILE_KEYS.values())
        return list(dict.fromkeys([*self.files, *(Path(entry.origin) for entry in linked)]))

    def profile_name(self, path: Path | None = None) -> SetValue:
        """The chosen profile. `Settings.profile` is the built-in profile that this one extends."""
        return _chosen_profile(self._layers(path))

    def _layers(self, path: Path | None) -> list[Layer]:
        matched = iter(self._matched(path)) if path else None
        layers: list[Layer] = []
        for file in self._sources:
            layers += [file.layer, *(override.layer for override in file.overrides if matched and next(matched))]
        return [*layers, *self._above]

    def _merged(self, layers: list[Layer]) -> Layer:
        chosen = _chosen_profile(layers)
        lineage = self._lineage(chosen)
        below = [file.profiles[name].layer for name in lineage for file in self._sources if name in file.profiles]
        preset = {
            key: SetValue(value, f"the profile {lineage[0]}") for key, value in _PRESETS.get(lineage[0], {}).items()
        }
        own = merge([*below, *layers, {PROFILE: SetValue(lineage[0], chosen.origin)}])
        # A limit that the team chose is exact, but `plain` only warns of a text that is a little over its own.
        for key in preset.keys() & own.keys() & _RULES_OF_LIMITS.keys():
            preset["rules", _RULES_OF_LIMITS[key]] = SetValue("error", own[key].origin)
        return preset | own

    def _lineage(self, profile: SetValue) -> list[str]:
        """A built-in profile, and then each profile on the way from it to this one."""
        names: list[str] = []
        while profile.value not in BUILT_IN_PROFILES:
            name, origin = profile
            if name in names:
                raise PlainlyError(f"{origin}: the profiles extend each other: {' > '.join([*names, name])}.")
            if name not in self._bases:
                hint = nearest_name_hint(name, [*BUILT_IN_PROFILES, *(self._bases.keys() - set(names))])
                key = "extends" if names else "profile"
                raise PlainlyError(f'{origin}: there is no profile "{name}" (in "{key}"). {hint}')
            names.append(name)
            profile = self._bases[name]
        return [profile.value, *reversed(names)]

    def _matched(self, path: Path) -> tuple[bool, ...]:
        if not self._overrides:
            return ()
        inside = Path(os.path.normpath(self._start / path))
        if not inside.is_relative_to(self.root):
            inside = Path(os.path.realpath(inside))
        name = inside.relative_to(self.root).as_posix() if inside.is_relative_to(self.root) else None
        return tuple(name is not None and override.matches(name) for override in self._overrides)


Loader = Callable[[Path, Mapping[str, object]], Config]
"""Reads the settings of a folder anew, with these dotted keys on top."""


def load_config(
    start: Path,
    *,
    flags: Mapping[str, object] | None = None,
    config_file: Path | None = None,
    environ: Mapping[str, str] | None = None,
) -> Config:
    """The settings for work in the folder `start`. `flags` has dotted keys, such as "rewrite.max-attempts"."""
    environ = os.environ if environ is None else environ
    start = Path(os.path.realpath(start))
    own_file = user_file(environ)
    has_own = os.path.isfile(own_file)
    project_file = Path(os.path.normpath(start / config_file)) if config_file else find_project_file(start)
    root = find_root(start, project_file)
    if project_file and has_own and os.path.realpath(project_file) == os.path.realpath(own_file):
        project_file = None
    elif config_file:
        has_own = False
    files = read_with_bases(own_file, environ, None) if has_own else []
    if project_file:
        fence = root if project_file.is_relative_to(root) else project_file.parent
        files += read_with_bases(project_file, environ, fence)
    above = [
        with_linked_files(layer, start, environ) for layer in (environment_layer(environ), flags_layer(flags or {}))
    ]
    return Config(start, root, files, above)


def _chosen_profile(layers: list[Layer]) -> SetValue:
    chosen = (layer[PROFILE] for layer in reversed(layers) if PROFILE in layer)
    return next(chosen, SetValue(BUILT_IN_PROFILES[0], DEFAULT_ORIGIN))


def _settings_of(layer: Layer) -> Settings:
    values = {key: entry.value for key, entry in layer.items() if key[0] != "words"}
    words = {_as_in_prose(key): _as_in_prose(entry.value) for key, entry in layer.items() if key[0] == "words"}
    return build_settings(values | words)


def _as_in_prose(value: Any) -> Any:
    """Rules see composed accents, straight apostrophes and single spaces, so the words of a list need that form."""
    if isinstance(value, str):
        return " ".join(unicodedata.normalize("NFC", value).replace("’", "'").split())
    if isinstance(value, dict):
        return dict(map(_as_in_prose, value.items()))
    return tuple(map(_as_in_prose, value)) if isinstance(value, list | tuple) else value
