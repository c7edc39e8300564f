"""The client side of the language server protocol, with no library, so that it shares no mistake with the server."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from plainly.errors import PlainlyError

Message = dict[str, Any]
_PATIENCE_SECONDS = 120


class Editor:
    def __init__(self, command: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, cwd=folder)
        self.unread: list[Message] = []
        self._folder, self._ids = folder, count(1)
        self._arrivals: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()

    def initialize(self, capabilities: Message) -> Message:
        answer = self.request("initialize", {"rootUri": self._folder.as_uri(), "capabilities": capabilities})
        self.notify("initialized", {})
        return answer

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def notify(self, method: str, params: object) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: object) -> Message:
        """The whole answer, with its result or its error."""
        self.send({"id": (number := next(self._ids)), "method": method, "params": params})
        return self.wait_for(lambda message: message.get("id") == number and "method" not in message)

    def wait_for(self, wanted: Callable[[Message], object]) -> Message:
        for index, old in enumerate(self.unread):
            if wanted(old):
                return self.unread.pop(index)
        while message := self._arrivals.get(timeout=_PATIENCE_SECONDS):
            if wanted(message):
                return message
            self.unread.append(message)
        raise PlainlyError("The language server ended.")

    def diagnostics(self, uri: str, version: int | None = None) -> list[Message]:
        """The next ones for this text."""

        def is_wanted(message: Message) -> bool:
            params = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
            return params.get("uri") == uri and version in (None, params.get("version"))

        return list(self.wait_for(is_wanted)["params"]["diagnostics"])

    def _listen(self) -> None:
        assert self.process.stdout
        length = 0
        while line := self.process.stdout.readline():
            if line.startswith(b"Content-Length:"):
                length = int(line.partition(b":")[2])
            elif not line.strip():
                self._arrivals.put(json.loads(self.process.stdout.read(length)))
        self._arrivals.put(None)
