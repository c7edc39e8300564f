"""Keeps the result that the user saw, so that `--write` applies that very result with no model call."""

from pathlib import Path

import msgspec

from plainly import __version__, stored
from plainly.places import state_folder
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.run.judge_choice import JudgeLabel
from plainly.settings.writer import WriterSettings

_FORMAT_VERSION = 1
_DAYS_KEPT = 7


class Preview(msgspec.Struct, frozen=True):
    state: State
    writer: str
    writer_digest: str
    judges: tuple[JudgeLabel, ...] = ()
    is_finished: bool = True  # False if the run stopped at a limit that the user set, or the writer repaired nothing.


def save(first: State, file: Path, preview: Preview) -> bool:
    """A preview that is not finished never takes the place of one that is."""
    stored.expire(_folder(), _DAYS_KEPT)
    path = _path(first, file)
    earlier = None if preview.is_finished else stored.load_or_none(path, Preview, _FORMAT_VERSION)
    if earlier and earlier.is_finished:
        return False
    stored.save(path, preview, _FORMAT_VERSION)
    return True


def find(first: State, file: Path, asked_for: WriterSettings) -> Preview | None:
    """The preview that began from this state. A run that asks for another writer or model gets none."""
    preview = stored.load_or_none(_path(first, file), Preview, _FORMAT_VERSION)
    if preview and (asked_for == WriterSettings() or preview.writer_digest == writer_digest(asked_for, preview.writer)):
        return preview
    return None


def forget(first: State, file: Path) -> None:
    _path(first, file).unlink(missing_ok=True)


def _folder() -> Path:
    return Path(state_folder(), "previews")


def _path(first: State, file: Path) -> Path:
    # The name of the file as the user typed it plays no part, so the two runs can start in different folders.
    scope = [passage.span for passage in first.passages]
    key = [__version__, bytes(file.resolve()), first.kind, first.settings, first.original, first.base, scope]
    return _folder() / f"{stored.digest(key)}.json"


def writer_digest(settings: WriterSettings, chosen: str) -> str:
    return stored.digest(
        [chosen if settings.name == "auto" else settings.name, settings.model, settings.url, settings.command]
    )
