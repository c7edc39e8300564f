"""The program that a host runs for each event. It imports next to nothing while the resident process answers."""

import _socket
import os
import sys

from plainly.servers.resident import wire

_SWITCH = "PLAINLY_RESIDENT"
_VARIABLE_PREFIXES = ("PLAINLY_", "XDG_")
_HOST_VARIABLES = (
    "HOME",
    "USERPROFILE",
    "CLAUDE_PROJECT_DIR",
    "CLAUDE_CODE_ENTRYPOINT",
    "CURSOR_VERSION",
    "CURSOR_PROJECT_DIR",
    "COPILOT_CLI",
)
_DEADLINE_SECONDS = 25  # Hooks get 60 seconds, so there is time left to do the work here.
_STOP_SECONDS = 10


def run_hook(arguments: list[str]) -> int:
    """`arguments` starts with the name of the host."""
    payload = sys.stdin.buffer.read()
    environ = {
        name: value
        for name, value in os.environ.items()
        if name.startswith(_VARIABLE_PREFIXES) or name in _HOST_VARIABLES
    }
    try:
        cwd = os.getcwd()
    except FileNotFoundError:  # The agent deleted its own folder.
        cwd = os.sep
    wants_resident = os.name == "posix" and environ.get(_SWITCH, "").lower() not in ("0", "off", "false", "no")
    answer = _ask_resident((arguments, payload, cwd, environ)) if wants_resident else None
    if answer is None:
        from plainly.adapters.hook import answer_hook
        from plainly.errors import PlainlyError

        try:
            answer = answer_hook(arguments, payload, cwd, environ)
        except PlainlyError as error:
            print(f"plainly: {error}", file=sys.stderr)
            return 1  # To most hosts, exit code 2 is a denial.
    sys.stdout.buffer.write(answer.encode())
    return 0


def stop_residents() -> int:
    """Stop each resident process of this user's state folder, and say how many there were."""
    if os.name != "posix" or not os.path.isdir(folder := wire.socket_folder()):
        return 0
    stopped = 0
    for path in (os.path.join(folder, name) for name in os.listdir(folder) if name.endswith(".sock")):
        try:
            _exchange(wire.connect(path), (wire.STOP,), _STOP_SECONDS)
        except ConnectionResetError:  # The only answer to a stop is the end of the process.
            stopped += 1
        except OSError:
            _remove(path)
    return stopped


def _ask_resident(event: tuple[object, ...]) -> str | None:
    path = wire.socket_path()
    for _ in range(2):  # A process with old code leaves at the first request, and a new one takes the second.
        try:
            answer = _exchange(_connect_or_start(path), (wire.HOOK, wire.code_stamp(), *event), _DEADLINE_SECONDS)
        except TimeoutError:
            _remove(path)  # A process ends itself when its socket is gone.
            return None
        except ConnectionError:
            continue
        except OSError:
            return None
        return answer if isinstance(answer, str) else None
    return None


def _connect_or_start(path: str) -> _socket.socket:
    try:
        return wire.connect(path)
    except (FileNotFoundError, ConnectionRefusedError):
        from plainly.servers.resident.launch import start_resident

        start_resident(path)
        return wire.connect(path)


def _exchange(connection: _socket.socket, request: tuple[object, ...], seconds: float) -> object:
    try:
        connection.settimeout(seconds)
        wire.send(connection, request)
        return wire.receive(connection)
    finally:
        connection.close()


def _remove(path: str) -> None:
    from contextlib import suppress

    with suppress(OSError):
        os.unlink(path)
