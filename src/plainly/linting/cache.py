"""Remembers the result for each text. It only saves time, so each failure is a miss."""

import os
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from plainly.files import make_private_folder
from plainly.linting.early_start import findings_folder
from plainly.linting.stamp import program_stamp
from plainly.linting.task import Result, Task

_VERSION = 1
_MOST_BYTES = 200_000_000
_BYTES_IN_BLOCK = 4096  # The least that a file takes on a disk.


class Cache:
    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._folder = Path(findings_folder())
        self._most_bytes = most_bytes
        self._stamp = program_stamp()

    def get(self, task: Task) -> Result | None:
        path = self._path(task)
        try:
            # zlib has a checksum, so it also notices damage that leaves a valid entry.
            result = msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=Result)
        except (OSError, zlib.error, msgspec.DecodeError):
            return None
        with suppress(OSError):
            os.utime(path)
        return _with_path(result, task.name)

    def put(self, task: Task, result: Result) -> None:
        """There is no `fsync`, which can cost more than the lint. After a power cut, a torn entry is a miss."""
        path = self._path(task)
        draft = path.with_suffix(f".{os.urandom(8).hex()}.tmp")
        with suppress(OSError, UnicodeEncodeError):
            make_private_folder(self._folder)
            try:
                draft.write_bytes(zlib.compress(msgspec.msgpack.encode(_with_path(result, "")), level=1))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def trim(self) -> None:
        """Past the limit, delete the entries that were used longest ago."""
        with suppress(OSError), os.scandir(self._folder) as listing:  # Another run can trim at the same time.
            entries = sorted(listing, key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
            used = 0
            for entry in entries:
                if (used := used + max(entry.stat().st_size, _BYTES_IN_BLOCK)) > self._most_bytes:
                    os.unlink(entry)

    def _path(self, task: Task) -> Path:
        """The file name chooses the format. Its folder matters only through the settings."""
        key = sha256(self._stamp + repr((os.path.basename(task.name), task.kind, task.settings, task.alerts)).encode())
        key.update(task.text.encode())
        return self._folder / f"{key.hexdigest()}.v{_VERSION}"


def _with_path(result: Result, path: str) -> Result:
    return result._replace(findings=[msgspec.structs.replace(finding, path=path) for finding in result.findings])
