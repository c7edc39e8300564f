"""Raw results in a JSON Lines file, so that a run goes on where it stopped."""

import subprocess
import threading
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from evals.common.records import read_records
from plainly import __version__
from plainly.errors import PlainlyError
from plainly.files import write_text
from plainly.oracle.language.model import MODEL, MODEL_VERSION

T = TypeVar("T")

_FORMAT = 1


class _Line(msgspec.Struct):
    format: int
    key: str
    model: str
    commit: str
    setup: dict[str, Any]
    result: Any


class ResultStore(Generic[T]):
    """Results of one type, by key. A later result replaces an earlier one with the same key.

    `model` and `setup` say how the results came about. A file with another model or setup is refused, so that two
    experiments never mix. Give no model to read the file as it is.
    """

    def __init__(self, path: Path, kind: type[T], model: str | None = None, setup: dict[str, Any] | None = None):
        self.path = path
        self._lock = threading.Lock()
        self._lines = {line.key: line for line in read_records(path, _Line)} if path.exists() else {}
        if any(line.format > _FORMAT for line in self._lines.values()):
            raise PlainlyError(f"{path}: a newer version of plainly wrote these results. Update the checkout.")
        first = next(iter(self._lines.values()), None)
        self.model: str = model or (first.model if first else "no model")
        self.setup: dict[str, Any] = first.setup if first and model is None else _as_stored(setup or {})
        if first and (first.model, first.setup) != (self.model, self.setup):
            raise PlainlyError(
                f"{path}: these results come from {first.model} with {first.setup}, and this run has "
                f"{self.model} with {self.setup}. Choose another place for the results, or delete the file."
            )
        try:
            self.results: dict[str, T] = {
                key: msgspec.convert(line.result, kind, str_keys=True) for key, line in self._lines.items()
            }
        except msgspec.ValidationError as error:
            raise PlainlyError(f"{path}: the file holds results of another kind: {error}.") from error

    def __contains__(self, key: str) -> bool:
        return key in self.results

    def add(self, key: str, result: T) -> None:
        """Several threads can call this at once. The file is replaced in one step, so a stop cannot damage it."""
        with self._lock:
            self._lines[key] = _Line(
                _FORMAT, key, self.model, current_commit(Path(__file__).parent), self.setup, result
            )
            self.results[key] = result
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_text(self.path, msgspec.json.Encoder().encode_lines(list(self._lines.values())).decode())

    @property
    def origin(self) -> str:
        """The line that stands under a table."""
        commits = ", ".join(dict.fromkeys(line.commit for line in self._lines.values()))
        return f"Model: {self.model}. Commit: {commits or 'none'}."


def fresh_store(data: Path, rows: int, folder: Path, kind: type[T], judge: str = "") -> ResultStore[T]:
    """For an eval of the parser and the code around it. Old results say nothing about new code."""
    path = folder / f"{data.stem}.jsonl"
    if path.resolve() == data.resolve():
        raise PlainlyError(f"{data}: the results need another folder than the data.")
    path.unlink(missing_ok=True)
    model = f"{MODEL} {MODEL_VERSION}" + (f", with {judge}" if judge else "")
    return ResultStore(path, kind, model, {"data": data.name, "rows": rows})


def _as_stored(setup: dict[str, Any]) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(setup), type=dict[str, Any])


@cache
def current_commit(folder: Path) -> str:
    """Each run changes the stored results, so only a change to another file marks the commit as dirty."""

    def git(*arguments: str) -> str:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True).stdout.strip()

    commit = git("rev-parse", "--short", "HEAD") or f"release {__version__}"
    return f"{commit}-dirty" if git("diff", "--name-only", "HEAD", "--", ":/", ":!/evals/results") else commit
