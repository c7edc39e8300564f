"""Decides which files are the project's own prose."""

import os
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from plainly.config import Config
from plainly.errors import PlainlyError
from plainly.globs import compile_globs
from plainly.project import defaults
from plainly.project.attributes import Attributes, Marks
from plainly.project.defaults import EXCLUDED, GENERATED, TEST_DATA, VENDORED

_DEFAULT_REASONS = tuple(defaults.PATTERNS.values())


class Standing(NamedTuple):
    reason: str | None = None  # Why the file is out.
    is_vouched_for: bool = False  # The project says that no program wrote the file, whatever its text says.


class _Exclusion(NamedTuple):
    reason: str
    folder: str  # The highest folder that is out.


def standing_of(path: Path, config: Config) -> Standing:
    """By the settings, the defaults and the git attributes. It reads no `.gitignore`, and not the file."""
    place, attributes = Path(os.path.realpath(path)), Attributes()
    marks = attributes.marks([place]).get(place, Marks())
    return Selection(config, place.parent, attributes).standing(place, marks)


def is_excluded(path: Path, config: Config) -> bool:
    return standing_of(path, config).reason is not None


class Selection:
    """The `include` and `exclude` settings over the defaults, for the files under one folder. Paths are resolved."""

    def __init__(self, config: Config, folder: Path, attributes: Attributes) -> None:
        self._attributes = attributes
        self._own_excludes = config.settings.exclude
        self._exclude = _patterns((*defaults.PATTERNS, *self._own_excludes))
        self._admitted = Marks()
        if folder.is_relative_to(root := config.root.resolve()):
            self._start_from(root, config.settings.include)
        else:
            self._start_from(folder, ())

    def admit(self, folder: Path) -> None:
        """Let in a folder that the user named, also if the settings or the attributes leave it out."""
        if not os.path.lexists(folder / ".git"):
            any_file = folder / "_"
            self._admitted = self._attributes.marks([any_file]).get(any_file, Marks())
        if self._exclusion(folder):
            self._start_from(folder, ())

    def reason_to_prune(self, folder: Path) -> str | None:
        """Why nothing in a folder is in. None if something can be."""
        if not (exclusion := self._exclusion(folder)):
            return None
        if exclusion.reason == EXCLUDED:
            return EXCLUDED
        if self._exceptions_in(exclusion.folder) or self._attributes.can_deny_in(folder):
            return None
        return exclusion.reason if self.can_include(folder) else EXCLUDED

    def can_include(self, folder: Path) -> bool:
        """Whether `include` takes a page in the folder."""
        return self._is_included(self._relative(folder / "_.md"))

    def standing(self, path: Path, marks: Marks) -> Standing:
        name = self._relative(path)
        if not self._is_included(name):
            return Standing(EXCLUDED)
        exclusion, match = self._exclusion(path.parent), self._exclude.check_file(name)
        reasons = []
        if exclusion and not self._is_exception(name, exclusion):
            reasons.append(exclusion.reason)
        if match.include is None:
            reasons += filter(None, [defaults.reason_for_file(path.name, path.parent.name)])
        elif match.include and not (exclusion and self._reason_of(match.index) == exclusion.reason != EXCLUDED):
            reasons.append(self._reason_of(match.index))
        if EXCLUDED in reasons:
            return Standing(EXCLUDED)
        # GitHub takes test data for vendored text.
        by_mark = {GENERATED: marks.generated, VENDORED: marks.vendored, TEST_DATA: marks.vendored}
        reasons = [reason for reason in reasons if by_mark.get(reason) is not False]
        if not (match.include is False and self._only_defaults_exclude(name)):
            reasons += [GENERATED] * bool(marks.generated and not self._admitted.generated)
            reasons += [VENDORED] * bool(marks.vendored and not self._admitted.vendored)
        is_vouched_for = marks.generated is False or bool(self._admitted.generated) or self._is_named_back(name)
        return Standing(next(iter(reasons), None), is_vouched_for)

    def _exclusion(self, folder: Path) -> _Exclusion | None:
        if folder not in self._folders:
            above = self._exclusion(folder.parent)
            name = self._relative(folder)
            reason = EXCLUDED if above and above.reason == EXCLUDED else self._reason_for_folder(folder, name)
            self._folders[folder] = _Exclusion(reason, name) if reason == EXCLUDED or (reason and not above) else above
        return self._folders[folder]

    def _reason_for_folder(self, folder: Path, name: str) -> str | None:
        if os.path.exists(folder / "pyvenv.cfg"):
            return EXCLUDED
        match = self._exclude.check_file(f"{name}/")
        if match.include:
            return self._reason_of(match.index)
        # With "*" and then "!tests/", the user chose a folder, and not the fixtures in it.
        if match.include is False and self._only_defaults_exclude(f"{name}/"):
            return None
        return defaults.reason_for_folder(PurePosixPath(name))

    def _reason_of(self, index: int | None) -> str:
        return _DEFAULT_REASONS[index] if index is not None and index < len(_DEFAULT_REASONS) else EXCLUDED

    def _only_defaults_exclude(self, name: str) -> bool:
        """Then a pattern with "!" that matches the name can have no other purpose than to undo a default."""
        return not _patterns(tuple(line for line in self._own_excludes if line[:1] != "!")).match_file(name)

    def _exceptions_in(self, folder: str) -> tuple[str, ...]:
        """The patterns that spell out a folder which a default leaves out. They bring back what they match."""
        return tuple(f"/{line}" for line in self._exceptions if f"{line}/".startswith(f"{folder}/"))

    def _is_exception(self, name: str, exclusion: _Exclusion) -> bool:
        return exclusion.reason != EXCLUDED and _patterns(self._exceptions_in(exclusion.folder)).match_file(name)

    def _is_named_back(self, name: str) -> bool:
        return name in self._exceptions and self._exclude.check_file(name).include is False

    def _is_included(self, name: str) -> bool:
        return not self._include.patterns or self._include.match_file(name)

    def _start_from(self, base: Path, include: tuple[str, ...]) -> None:
        self._prefix = os.path.join(base, "")
        self._include = _patterns(include)
        wanted = [line[1:] for line in self._own_excludes if line.startswith("!")]
        wanted += [line for line in include if not line.startswith("!")]
        self._exceptions = [line.removeprefix("./").removeprefix("/") for line in wanted]
        self._folders: dict[Path, _Exclusion | None] = {base: None}

    def _relative(self, path: Path) -> str:
        return str(path).removeprefix(self._prefix).replace(os.sep, "/")


@lru_cache(maxsize=32)
def _patterns(lines: tuple[str, ...]) -> GitIgnoreSpec:
    try:
        return compile_globs(lines)
    except ValueError as error:
        raise PlainlyError(f"The setting `include` or `exclude` has a wrong pattern: {error}") from error
