"""What the client and the resident process share. It loads on each tool call, so it imports next to nothing."""

import _socket
import marshal
import os
import sys
from binascii import crc32

import plainly
from plainly.places import cache_folder, config_folder, state_folder

# A request is one of these words with its values. An answer is the text for the host, or None for "do it yourself".
HOOK, STOP = "hook", "stop"

_LONGEST_SOCKET_PATH = 100
_SIZE_BYTES = 4


def socket_folder() -> str:
    """A private folder whose path is short enough for a socket."""
    folder = os.path.join(state_folder(), "resident")
    if len(os.fsencode(folder)) + len("/12345678.sock") <= _LONGEST_SOCKET_PATH:
        return folder
    return os.path.join("/tmp", f"plainly-{os.getuid()}-{_digest(folder)}")


def socket_path() -> str:
    """One process serves one install with one model and one set of folders."""
    model = os.environ.get("PLAINLY_MODEL", "")
    key = (sys.executable, plainly.__file__, model and os.path.abspath(model), config_folder(), cache_folder())
    return os.path.join(socket_folder(), f"{_digest(repr(key))}.sock")


def code_stamp() -> str:
    """It changes with each install, also with one that keeps the version."""
    status = os.stat(plainly.__file__)
    return f"{plainly.__version__} {sys.version} {status.st_ino} {status.st_mtime_ns}"


def connect(path: str) -> _socket.socket:
    status = os.lstat(os.path.dirname(path))
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{os.path.dirname(path)} is not private")
    connection = _socket.socket(_socket.AF_UNIX)
    try:
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return connection


def send(connection: _socket.socket, message: object) -> None:
    data = marshal.dumps(message)  # type: ignore[arg-type]
    connection.sendall(len(data).to_bytes(_SIZE_BYTES) + data)


def receive(connection: _socket.socket) -> object:
    """`marshal` needs no import. It is safe here, because only the owner can reach the socket."""
    return marshal.loads(_read(connection, int.from_bytes(_read(connection, _SIZE_BYTES))))


def _read(connection: _socket.socket, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (piece := connection.recv(min(size - len(data), 1 << 20))):
            raise ConnectionResetError
        data += piece
    return data


def _digest(text: str) -> str:
    return f"{crc32(os.fsencode(text)):08x}"
