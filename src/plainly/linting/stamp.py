"""Identifies the program that judges a text: our code and word lists, the libraries, and the language model."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import plainly
from plainly.errors import PlainlyError
from plainly.oracle.language.model import find_model
from plainly.places import cache_folder

_PACKAGE = Path(plainly.__file__).parent
_JUDGING_FOLDERS = ("oracle", "settings", "linting")


def program_stamp() -> bytes:
    """It reads contents and no times or places, so a new install of the same program can use a restored cache."""
    stamp = sha256(repr((sys.version, _libraries())).encode())
    for content in (*_own_files(), *_model_files()):
        stamp.update(sha256(content).digest())
    return stamp.digest()


def _own_files() -> Iterator[bytes]:
    paths = list(_PACKAGE.glob("*.py"))
    for top in _JUDGING_FOLDERS:
        for folder, children, names in os.walk(_PACKAGE / top):
            children[:] = [child for child in children if child != "__pycache__"]
            paths += [Path(folder, name) for name in names]
    for path in sorted(paths, key=str):
        with suppress(OSError):  # The lock file of an editor is a link to nothing.
            yield path.read_bytes()


def _libraries() -> list[str]:
    """These folder names hold the versions. `importlib.metadata` takes longer than the rest of a cached run."""
    names: list[str] = []
    for folder in sys.path:
        with suppress(OSError):
            names += [name for name in os.listdir(folder) if name.endswith(".dist-info")]
    return sorted(names)


def _model_files() -> list[bytes]:
    try:
        folder = find_model()
        if folder is None or folder.is_relative_to(cache_folder()):
            return []  # The model that plainly downloads has its checksum in our code.
        # The scores in meta.json differ with each training, so they stand for the weights.
        return [(folder / name).read_bytes() for name in ("meta.json", "config.cfg")]
    except (PlainlyError, OSError):  # The parser reports this, if a text needs it.
        return [b"no model"]
