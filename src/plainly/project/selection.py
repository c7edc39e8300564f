"""Decides which files are the project's own prose."""

import os
import re
from functools import lru_cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from plainly.config import Config
from plainly.errors import PlainlyError
from plainly.globs import compile_globs

_FOREIGN_FOLDERS = """.git .hg .svn .jj .venv .tox .nox .yarn .next .terraform .mypy_cache .pytest_cache .ruff_cache
    __pycache__ site-packages node_modules bower_components vendor vendored _vendor third_party third-party thirdparty
    Pods LICENSES dist _build _site htmlcov __generated__ *.egg-info"""
_GENERATED_FILES = """*.min.js *.bundle.js *.pb.go *.pb.h *.pb.cc *_pb2.py *_pb2_grpc.py *.generated.* *.g.cs
    *.Designer.cs pnpm-lock.yaml"""
_DEFAULT_EXCLUDES = (*(f"{name}/" for name in _FOREIGN_FOLDERS.split()), *_GENERATED_FILES.split())

# Only the names of documents match, so `license.py` and `license-keys.md` stay in.
_LICENCE = re.compile(
    r"(?i:(?:un)?licen[cs]e|copying|code[-_]of[-_]conduct|third[-_]?party[-_]?(?:notices|licen[cs]es))"
    r"(?:[-_.](?:[A-Z][\w.-]{0,30}))?(?i:\.(?:md|txt|rst|html))?|(?:NOTICE|COPYRIGHT|PATENTS)(?:\.md|\.txt|\.rst)?"
)
_LIST = re.compile(
    r"(?:.*[-_.])?(?:requirements|constraints)(?:[-_.][^/]{0,60})?\.txt|(?:cmakelists|robots|runtime|conanfile)\.txt",
    re.IGNORECASE,
)
_GENERATED_MARK = re.compile(
    r"^[ \t]*(?:#|//|/?\*|<!--|\{/\*|\.\. |\"\"\").{0,120}?"
    r"(?:@generated\b|generated\b.{0,160}\bdo not (?:edit|modify)|do not (?:edit|modify)\b.{0,160}generated\b)",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER_CHARACTERS = 1500


def is_excluded(path: Path, config: Config) -> bool:
    """Whether the settings or the defaults leave a file out. It reads no `.gitignore`, and not the file."""
    place = Path(os.path.realpath(path))
    return Selection(config, place.parent).excludes_file(place)


def is_generated(text: str) -> bool:
    """Whether a comment at the top says that a program wrote the file."""
    return bool(_GENERATED_MARK.search(text[:_HEADER_CHARACTERS].removeprefix("\ufeff")))


class Selection:
    """The `include` and `exclude` settings over the defaults, for the files under one folder. Paths are resolved."""

    def __init__(self, config: Config, folder: Path) -> None:
        self._exclude = _patterns((*_DEFAULT_EXCLUDES, *config.settings.exclude))
        if folder.is_relative_to(root := config.root.resolve()):
            self._start_from(root, config.settings.include)
        else:
            self._start_from(folder, ())

    def admit(self, folder: Path) -> None:
        """Let in a folder that the user named, also if the settings leave it out."""
        if self.excludes_folder(folder):
            self._start_from(folder, ())

    def excludes_folder(self, folder: Path) -> bool:
        if folder not in self._folders:
            self._folders[folder] = (
                self.excludes_folder(folder.parent)
                or self._exclude.match_file(f"{self._relative(folder)}/")
                or os.path.exists(folder / "pyvenv.cfg")
            )
        return self._folders[folder]

    def excludes_file(self, path: Path) -> bool:
        name = self._relative(path)
        if self.excludes_folder(path.parent) or (self._include.patterns and not self._include.match_file(name)):
            return True
        # An `exclude` pattern with "!" brings back a file that is out by default.
        if (verdict := self._exclude.check_file(name).include) is not None:
            return verdict
        in_list_folder = path.parent.name == "requirements" and path.suffix == ".txt"
        return in_list_folder or bool(_LICENCE.fullmatch(path.name) or _LIST.fullmatch(path.name))

    def _start_from(self, base: Path, include: tuple[str, ...]) -> None:
        self._prefix = os.path.join(base, "")
        self._include = _patterns(include)
        self._folders = {base: False}

    def _relative(self, path: Path) -> str:
        return str(path).removeprefix(self._prefix).replace(os.sep, "/")


@lru_cache(maxsize=32)
def _patterns(lines: tuple[str, ...]) -> GitIgnoreSpec:
    try:
        return compile_globs(line.removeprefix(".") if line.startswith("./") else line for line in lines)
    except ValueError as error:
        raise PlainlyError(f"The setting `include` or `exclude` has a wrong pattern: {error}") from error
