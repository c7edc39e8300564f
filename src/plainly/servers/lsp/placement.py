"""Finds what holds for a text of the editor: its format, its settings and its baseline, or that it is left out."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pygls.uris import to_fs_path

from plainly.config import simple_english
from plainly.config.discovery import PROJECT_FILE_NAME, find_project_file, folders_up, user_file
from plainly.config.loading import Loader
from plainly.config.settings_file import PYPROJECT
from plainly.errors import PlainlyError
from plainly.oracle.formats import format_of, resolve_format
from plainly.project.baseline import FILE_NAME as BASELINE
from plainly.project.collection import STDIN, Collected, Scope, collect

_Stamps = dict[Path, tuple[int, int, int] | None]

_DECIDING_NAMES = (PROJECT_FILE_NAME, PYPROJECT, simple_english.FILE_NAME, BASELINE, ".gitattributes")
# For a name that says nothing. The editors differ in how they call a language.
_KINDS = {
    "markdown": "markdown",
    "mdx": "mdx",
    "quarto": "quarto",
    "rmd": "quarto",
    "html": "html",
    "restructuredtext": "rst",
    "rst": "rst",
    "asciidoc": "asciidoc",
    "git-commit": "commit-message",
    "gitcommit": "commit-message",
    "scminput": "stored-message",
}
_CELL_SCHEME = "vscode-notebook-cell"  # Each cell is a text of its own, with the path of its notebook.
_TEXT_LANGUAGES = ("plaintext", "text")  # Also for each file of an unknown type, so they count only with no file.


@dataclass(frozen=True)
class Placement:
    collected: Collected | None  # It has one source, or none if the text is left out.
    folder: Path  # Where the search for settings starts.
    stamps: _Stamps

    @property
    def is_stale(self) -> bool:
        """Not each editor reports a changed file, and none watches a file outside the workspace."""
        return self.stamps != _stamps_of(self.stamps)


def place(uri: str, language: str, text: str, workspaces: Sequence[Path], load: Loader) -> Placement:
    """As `plainly lint --force-exclude` treats a file. Vale is too slow for a keystroke, and has its own server.

    `workspaces` are resolved, and there is at least one.
    """
    address = urlsplit(uri)
    is_cell = address.scheme == _CELL_SCHEME
    if is_cell and language != "markdown":
        return Placement(None, workspaces[0], {})
    file = to_fs_path(f"file://{address.path}" if is_cell else uri) if is_cell or address.scheme == "file" else None
    if file and os.path.isdir(file):  # Neovim gives a text with no name the address "file://".
        return Placement(None, workspaces[0], {})
    path = Path(file) if file else workspaces[0] / (Path(unquote(address.path)).name or "untitled")
    kind = "notebook-cell" if is_cell else None
    if not is_cell and not format_of(path.name, text):
        kind = _KINDS.get(language, "text" if not file and language in _TEXT_LANGUAGES else None)
        if kind is None:
            return Placement(None, workspaces[0], {})
    is_of_the_project = bool(file) and not resolve_format(path.name, kind).is_message
    nearest = Path(os.path.realpath(path)).parent if is_of_the_project or ".git" in path.parts[-2:] else workspaces[0]
    # Before the files are read, so that a change during the read counts too.
    stamps = _stamps_of([user_file(), *(above / name for above in folders_up(nearest) for name in _DECIDING_NAMES)])
    folder = _working_folder(nearest, workspaces)
    config = load(folder, {"vale.enabled": False})
    scope = Scope([STDIN], kind, str(path), force_exclude=is_of_the_project, text=text)
    collected = collect(scope, lambda _: config)
    if collected.errors:
        raise PlainlyError(collected.errors[0])
    return Placement(collected, folder, _stamps_of(config.files_read(path)) | stamps)


def _working_folder(nearest: Path, workspaces: Sequence[Path]) -> Path:
    """Where a person runs `plainly lint`, so that both show the same. But a workspace can also hold whole projects."""
    workspace = next((folder for folder in folders_up(nearest) if folder in workspaces), nearest)
    return workspace if find_project_file(workspace) or not find_project_file(nearest) else nearest


def _stamps_of(files: Iterable[Path]) -> _Stamps:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        facts = file.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino
