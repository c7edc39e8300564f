"""Turns the paths that a user gave into texts, each with its settings."""

import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from plainly.config import Config
from plainly.errors import PlainlyError
from plainly.files import decode, read_stream, read_text
from plainly.oracle.formats import DATA_FILE, can_hold_prose, format_of, is_data, reason_to_skip, resolve_format
from plainly.project.attributes import Attributes, Marks
from plainly.project.baseline import FILE_NAME, Baseline
from plainly.project.defaults import EXCLUDED, GENERATED
from plainly.project.file_formats import format_of_file
from plainly.project.generated import is_generated
from plainly.project.git import Repository
from plainly.project.history import Revisions, changed_files
from plainly.project.selection import Selection
from plainly.project.source import Source
from plainly.project.walk import walk

STDIN = "-"
_NAMELESS = "<stdin>"
_UNKNOWN_TYPE = "unknown type"


@dataclass(frozen=True)
class Scope:
    paths: Sequence[str] = ()
    kind: str | None = None
    stdin_filename: str | None = None
    diff: str | None = None  # An empty name is the main branch.
    staged: bool = False
    baseline: bool = True
    force_exclude: bool = False
    writes: bool = False  # The command is going to change the files.
    text: str | None = None  # It stands for standard input, which a server cannot read.
    demands_vale: bool = False  # A project with no `.vale.ini` is an error.


class Skipped(NamedTuple):
    path: str  # That of a folder ends with a slash.
    reason: str

    @property
    def is_folder(self) -> bool:
        return self.path.endswith("/")


@dataclass
class Collected:
    config: Config
    sources: list[Source] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # About files that cannot be read.
    skipped_paragraphs: Counter[str] = field(default_factory=Counter)  # By reason. The command that reads counts them.


class _File(NamedTuple):
    name: str
    place: Path  # Absolute and resolved.
    named: bool  # The user asked for this very file, so it is checked also if a folder leaves it out.
    config: Config
    selection: Selection | None = None  # It decides on a file that is not named.
    is_vouched_for: bool = False


def collect(scope: Scope, load: Callable[[Path], Config]) -> Collected:
    """`load` gives the settings for a folder."""
    collected = _Collector(scope, load).run()
    if any(source.settings.vale.enabled for source in collected.sources):
        from plainly.project.vale_setup import with_vale  # No other run pays for this import.

        collected.sources = with_vale(collected.sources, collected.config.root, is_demanded=scope.demands_vale)
    return collected


class _Collector:
    def __init__(self, scope: Scope, load: Callable[[Path], Config]) -> None:
        self._scope = scope
        self._arguments = set(scope.paths)
        self._load = cache(load)
        self._baselines: dict[Path, Baseline] = {}
        self._result = Collected(load(Path.cwd()))
        self._changes: dict[Path, Revisions] | None = None
        self._blobs: dict[str, bytes] = {}
        self._attributes = Attributes()
        self._skipped_folders: set[Path] = set()

    def run(self) -> Collected:
        paths = self._scope.paths or ["."]
        files = self._changed(paths) if self._scope.diff is not None or self._scope.staged else self._listed(paths)
        if self._scope.baseline:
            roots = {file.config.root for file in files if self._can_be_old(file)}
            self._baselines = {root: Baseline.read(root) for root in roots}
        for file in files:
            try:
                self._read(file)
            except PlainlyError as error:
                self._result.errors.append(str(error))
        return self._result

    def _changed(self, paths: Sequence[str]) -> list[_File]:
        if STDIN in paths:
            raise PlainlyError("--diff and --staged work on files, not on standard input.")
        first = Path(os.path.realpath(paths[0]))
        repository = Repository(next(folder for folder in (first, *first.parents) if folder.is_dir()))
        for path in paths:
            if not Path(os.path.realpath(path)).is_relative_to(repository.top):
                raise PlainlyError(f"{path}: this path is outside the git repository {repository.top}.")
        self._changes = changes = changed_files(repository, self._scope.diff, staged=self._scope.staged)
        files = self._listed(paths)
        touched = [changes[file.place] for file in files if file.place in changes]
        self._blobs = repository.blobs([blob for old, new in touched for blob in (*old, new) if blob])
        return files

    def _listed(self, paths: Sequence[str]) -> list[_File]:
        """Each file once, also if two paths lead to it."""
        files: dict[Path | str, _File] = {}
        candidates = [
            file
            for path in paths
            for file in (self._in_folder(path) if path != STDIN and os.path.isdir(path) else self._named(path))
        ]
        for file in self._selected(candidates):
            key = STDIN if file.name == STDIN else file.place
            if key not in files or file.named:
                files[key] = file
        wanted = []
        for file in files.values():
            if reason := self._reason_to_skip(file):
                self._result.skipped.append(Skipped(self._shown(file), reason))
            else:
                wanted.append(file)
        return wanted

    def _selected(self, files: list[_File]) -> list[_File]:
        marks = self._attributes.marks(file.place for file in files if file.selection)
        selected, left_out = [], {}
        for file in files:
            standing = file.selection.standing(file.place, marks.get(file.place, Marks())) if file.selection else None
            if not standing or not standing.reason:
                selected.append(file._replace(is_vouched_for=bool(standing and standing.is_vouched_for)))
            elif standing.reason != EXCLUDED or file.name in self._arguments:
                left_out[file.place] = Skipped(self._shown(file), standing.reason)
        for file in selected:  # Another path can let the same file in.
            left_out.pop(file.place, None)
        self._result.skipped += left_out.values()
        return selected

    def _named(self, path: str) -> Iterator[_File]:
        name = self._scope.stdin_filename or "stdin.md" if path == STDIN else path
        place = Path(os.path.realpath(name))
        if self._changes is not None and place not in self._changes and place.exists():
            return
        # In a linked worktree, git keeps the message under the main worktree, which can have other settings.
        config = self._result.config if self._is_message(name) else self._config_for(place.parent)
        selection = Selection(config, place.parent, self._attributes) if self._scope.force_exclude else None
        yield _File(path, place, not self._scope.force_exclude, config, selection)

    def _in_folder(self, path: str) -> Iterator[_File]:
        folder = Path(path).resolve()
        config = self._config_for(folder)
        selection = Selection(config, folder, self._attributes)
        selection.admit(folder)
        if self._changes is None:
            places = self._walk(path, folder, selection)
        else:
            places = [place for place in self._changes if place.is_relative_to(folder)]
        for place in sorted(places):
            if place.name != FILE_NAME:
                yield _File(str(Path(path, place.relative_to(folder))), place, False, config, selection)

    def _walk(self, path: str, folder: Path, selection: Selection) -> list[Path]:
        """A folder that a default leaves out counts as one entry, so nothing has to list it."""
        left_out: dict[Path, str] = {}

        def prune(inner: Path) -> bool:
            if reason := selection.reason_to_prune(inner):
                left_out[inner] = reason
            return bool(reason)

        def note_repository(inner: Path) -> None:
            left_out[inner] = "other repository" if selection.can_include(inner) else EXCLUDED

        places = list(walk(folder, prune=prune, on_error=self._cannot_list, on_repository=note_repository))
        for inner, reason in sorted(left_out.items()):
            if reason != EXCLUDED and inner not in self._skipped_folders and not self._is_named(inner):
                self._skipped_folders.add(inner)
                self._result.skipped.append(Skipped(f"{Path(path, inner.relative_to(folder))}/", reason))
        return places

    def _is_named(self, folder: Path) -> bool:
        return any(os.path.realpath(path) == str(folder) for path in self._arguments)

    def _cannot_list(self, error: OSError) -> None:
        self._result.errors.append(f"{os.path.relpath(error.filename)}: cannot read the folder: {error.strerror}.")

    def _config_for(self, folder: Path) -> Config:
        config = self._result.config
        return config if folder.is_relative_to(config.root) else self._load(folder)

    def _is_message(self, name: str) -> bool:
        return resolve_format(name, self._scope.kind).is_message

    def _shown(self, file: _File) -> str:
        return self._scope.stdin_filename or _NAMELESS if file.name == STDIN else file.name

    def _reason_to_skip(self, file: _File) -> str | None:
        name = self._shown(file)
        if is_data(name) and can_hold_prose(name) and (file.name == STDIN or format_of_file(file.place)):
            return "symbolic link" if not file.named and os.path.islink(file.place) else None
        if file.named:
            return reason_to_skip(name) if self._scope.kind is None else None
        if is_data(name):
            return DATA_FILE
        if file.name == STDIN:
            return _UNKNOWN_TYPE if reason_to_skip(name) else None
        if os.path.islink(file.place):
            return _UNKNOWN_TYPE if reason_to_skip(name) else "symbolic link"
        if format_of(name) is None:  # Not `reason_to_skip`: its table of formats is slow to load.
            return _UNKNOWN_TYPE
        if os.path.exists(file.place) and not os.path.isfile(file.place):
            return "not a regular file"
        return None

    def _read(self, file: _File) -> None:
        name, kind = self._shown(file), self._scope.kind
        change = (self._changes or {}).get(file.place, Revisions((), None))
        path = None if file.name == STDIN else Path(name)
        has_unstaged_edits = False
        if path is None:
            text = read_stream(sys.stdin.buffer if self._scope.text is None else _as_stream(self._scope.text), name)
            kind = kind or (None if self._scope.stdin_filename else "markdown")
        elif change.staged:
            text = decode(self._blobs[change.staged], name)
            saved = _saved_form(path, text)
            text, has_unstaged_edits = saved or text, saved is None
        else:
            text = read_text(path)
        if kind is None and is_data(name, text):
            self._result.skipped.append(Skipped(name, DATA_FILE))
            return
        if not file.named and not file.is_vouched_for and is_generated(text, name):
            self._result.skipped.append(Skipped(name, GENERATED))
            return
        if text in (earlier := self._earlier(change, name)):  # Only its name or its mode changed.
            return
        source = Source(name, path, text, kind, file.config.for_path(file.place), earlier, self._baseline(file))
        if has_unstaged_edits and self._scope.writes and (source.settings.vale.enabled or source.has_new_findings()):
            raise PlainlyError(
                f"{name}: the file has edits that are not staged, so it stays as it is. "
                "Stage them, or use `--diff HEAD` in place of --staged."
            )
        self._result.sources.append(source)

    def _earlier(self, change: Revisions, name: str) -> tuple[str, ...]:
        texts = []
        for blob in change.earlier:
            with suppress(PlainlyError):  # A version that is not text excuses nothing.
                texts.append(decode(self._blobs[blob], name))
        return tuple(texts)

    def _baseline(self, file: _File) -> Baseline | None:
        baseline = self._baselines.get(file.config.root)
        return baseline if baseline and self._can_be_old(file) else None

    def _can_be_old(self, file: _File) -> bool:
        name = self._shown(file)
        return name != _NAMELESS and not self._is_message(name)


def _as_stream(text: str) -> BinaryIO:
    """A given text has the same limits as one that is read."""
    return io.BytesIO(text.encode(errors="surrogatepass"))


def _saved_form(path: Path, staged: str) -> str | None:
    """The text of the file, if that is the staged text. Git can change the line ends between the two."""
    try:
        saved = read_text(path)
    except PlainlyError:
        return None
    return saved if saved.replace("\r\n", "\n") == staged.replace("\r\n", "\n") else None
