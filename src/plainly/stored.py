"""Private JSON files that carry a format version."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from plainly.errors import PlainlyError
from plainly.files import write_text
from plainly.log import log

Stored = TypeVar("Stored", bound=msgspec.Struct)


class _Header(msgspec.Struct):
    version: int


def save(path: Path, value: msgspec.Struct, version: int) -> None:
    # The JSON of msgspec cannot hold the lone surrogates that stand for a file name that is not UTF-8.
    write_text(path, json.dumps({"version": version, **msgspec.to_builtins(value)}), private=True)


def load(path: Path, shape: type[Stored], version: int) -> Stored | None:
    """None if there is no such file."""
    try:
        data = json.loads(path.read_bytes())
        if (found := msgspec.convert(data, _Header).version) > version:
            raise PlainlyError(f"{path}: a newer plainly wrote this file (format {found}). Upgrade plainly to open it.")
        return msgspec.convert(data, shape, str_keys=True)
    except FileNotFoundError:
        return None
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise PlainlyError(f"{path}: the file is damaged ({error}).") from error


def load_or_none(path: Path, shape: type[Stored], version: int) -> Stored | None:
    """For a file that only saves work. One that cannot be read counts as absent."""
    try:
        return load(path, shape, version)
    except (PlainlyError, OSError) as error:
        log.info("stored file unreadable", cause=str(error))
        return None


def digest(value: object) -> str:
    """The name of the file for a value."""
    return hashlib.sha256(json.dumps(msgspec.to_builtins(value, order="sorted")).encode()).hexdigest()


def expire(folder: Path, days: float) -> None:
    """Delete the files that nothing wrote for this long."""
    oldest = time.time() - days * 24 * 3600
    for path in folder.glob("*"):
        with suppress(OSError):  # Another process can expire the same file.
            if path.stat().st_mtime < oldest:
                path.unlink()
