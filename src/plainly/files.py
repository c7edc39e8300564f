"""Read and write text files so that no byte is lost."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import BinaryIO

from plainly.errors import PlainlyError
from plainly.file_swap import HalfWrittenError, swap_content
from plainly.limits import MAX_FILE_BYTES, MAX_NOTEBOOK_BYTES


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, with its byte order mark and its line ends as they are."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise _unreadable(path, error) from error


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a file that plainly itself names. It is empty if there is no regular file."""
    if not os.path.isfile(path):  # A pipe can block for ever.
        return b""
    try:
        if path.stat().st_size > limit:
            raise PlainlyError(f"{path}: the file is over the limit of {limit // 1_000_000} MB.")
        with path.open("rb") as stream:
            return stream.read(limit)
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: OSError) -> PlainlyError:
    return PlainlyError(f"{path}: cannot read the file: {error.strerror}.")


def read_stream(stream: BinaryIO, name: str) -> str:
    return decode(stream.read(_limit_for(name) + 1), name)


def _limit_for(name: str) -> int:
    return MAX_NOTEBOOK_BYTES if name.lower().endswith(".ipynb") else MAX_FILE_BYTES


def decode(data: bytes, name: str) -> str:
    if len(data) > (limit := _limit_for(name)):
        raise PlainlyError(f"{name}: the file is over the limit of {limit // 1_000_000} MB. Split it.")
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{data[error.start]:02x} on line {line}"
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            cause = "it has the byte order mark of UTF-16"
        raise PlainlyError(f"{name}: the file is not UTF-8 text ({cause}). If it is text, save it as UTF-8.") from error
    if "\0" in text:
        raise PlainlyError(
            f"{name}: the file has NUL bytes, so it is binary or UTF-16. If it is text, save it as UTF-8."
        )
    return text


def write_text(path: Path, text: str, *, private: bool = False) -> None:
    """Replace the text of a file, and nothing else about it. Follow a symbolic link.

    A private file and its folder are for the owner alone.
    """
    target = Path(os.path.realpath(path))
    try:
        if private:
            make_private_folder(target.parent)
        swap_content(target, text.encode("utf-8"), private=private)
    except HalfWrittenError as error:
        raise PlainlyError(
            f"{path}: the write failed midway. The whole new text is in {error.recovery}. Copy it into the file."
        ) from error
    except OSError as error:
        raise PlainlyError(f"{path}: cannot write the file: {error.strerror}. It stays as it was.") from error


def replace_text(path: Path, old: str, new: str) -> None:
    """Write `new`, but only if the file still holds `old`."""
    saved = read_text(path)
    if saved == new:  # It came through another hard link to this file.
        return
    if saved != old:
        raise PlainlyError(f"{path}: the file changed after plainly read it, so it stays as it is.")
    if not os.access(path, os.W_OK):
        raise PlainlyError(f"{path}: the file is read-only, so it stays as it is.")
    write_text(path, new)


def make_private_folder(folder: Path) -> Path:
    """Make a folder, and each missing parent, for the owner alone."""
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
