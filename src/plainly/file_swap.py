"""Gives a file new content. Its mode, owner, hard links and extended attributes stay, and a failure loses nothing."""

import errno
import os
import stat
import uuid
from pathlib import Path
from typing import BinaryIO

_RECOVERY_SUFFIX = ".plainly-recovery"


class HalfWrittenError(Exception):
    """A write in place failed, and so did the return to the old content."""

    def __init__(self, recovery: Path) -> None:
        self.recovery = recovery  # It has the whole new content.


def swap_content(target: Path, data: bytes, *, private: bool) -> None:
    """`target` is a resolved path. A private file starts anew each time, for the owner alone."""
    old = None if private else _status(target)
    draft = target.with_name(f".plainly-{uuid.uuid4().hex}.tmp")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private or old else 0o666)
    try:
        with open(descriptor, "wb") as stream:
            stream.write(data)
            stream.flush()
            can_rename = old is None or (old.st_nlink == 1 and _make_alike(descriptor, target, old))
            os.fsync(descriptor)
        if can_rename:
            draft.replace(target)
        else:
            _write_in_place(target, data, draft)
    finally:
        draft.unlink(missing_ok=True)


def _status(target: Path) -> os.stat_result | None:
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "It is not a regular file")
    return status


def _make_alike(draft: int, target: Path, old: os.stat_result) -> bool:
    """Whether the draft now has the owner, the attributes and the mode of the target."""
    if not hasattr(os, "listxattr"):  # Python can see the attributes only on Linux.
        return False
    try:
        new = os.fstat(draft)
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            os.fchown(draft, old.st_uid, old.st_gid)
        wanted, given = _attributes(target), _attributes(draft)
        for name in given.keys() - wanted.keys():  # Such as the default ACL of the folder.
            os.removexattr(draft, name)
        for name, value in wanted.items() - given.items():
            os.setxattr(draft, name, value)
        os.fchmod(draft, stat.S_IMODE(old.st_mode))
    except OSError:
        return False
    return True


def _attributes(file: Path | int) -> dict[str, bytes]:
    """An ACL is one of them."""
    try:
        return {name: os.getxattr(file, name) for name in os.listxattr(file)}
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return {}


def _write_in_place(target: Path, data: bytes, draft: Path) -> None:
    """This is not one step, so the whole draft stays beside the file until the file is whole again."""
    recovery = target.with_name(f"{target.name[:50]}.{uuid.uuid4().hex[:8]}{_RECOVERY_SUFFIX}")
    with target.open("r+b", buffering=0) as stream:
        old = stream.read()
        draft.rename(recovery)
        try:
            _overwrite(stream, data)
        except BaseException:
            try:
                _overwrite(stream, old)
            except OSError as error:
                raise HalfWrittenError(recovery) from error
            recovery.unlink()
            raise
    recovery.unlink()


def _overwrite(stream: BinaryIO, data: bytes) -> None:
    """The file shrinks last, so on a full disk it still has the room for its old content."""
    stream.seek(0)
    while (done := stream.tell()) < len(data):
        stream.write(data[done:])
    stream.truncate()
    os.fsync(stream.fileno())
