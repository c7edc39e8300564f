"""Mends what pygls does with a broken message, and with a process that must end."""

import io
import re
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from plainly.limits import MAX_FILE_BYTES
from plainly.terminal import printable, printable_words

_LENGTH = re.compile(rb"content-length: *(\d{1,12})\s*\Z", re.IGNORECASE)
_LONGEST_MESSAGE = 50 * MAX_FILE_BYTES


class TolerantInput(io.BufferedReader):
    """After a wrong length, the rest of that message stands before the next header. pygls would find no more."""

    def readline(self, size: int | None = -1, /) -> bytes:
        line = super().readline(size)
        header = _LENGTH.search(line)
        if header is None:
            return line
        return b"Content-Length: %d\r\n" % (int(header[1]) if int(header[1]) <= _LONGEST_MESSAGE else 0)


class TolerantProtocol(LanguageServerProtocol):
    # Our buffers hold the texts. The handlers of pygls keep a second copy, and one future for each edit.
    lsp_text_document__did_open = lsp_text_document__did_change = lsp_text_document__did_close = None  # type: ignore[assignment]

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "method" in data and isinstance(data.get("id"), int | str):  # The editor waits for an answer.
                self._send_response(data["id"], error=error.to_response_error())
            raise


class Connection(LanguageServer):
    def show(self, text: str, level: types.MessageType = types.MessageType.Info) -> None:
        # VS Code makes a link of "[a](b)" in a message, and such a link can run a command.
        shown = printable_words(text).replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(level, f"plainly: {shown}"))

    def log(self, text: str, level: types.MessageType) -> None:
        self.window_log_message(types.LogMessageParams(level, printable(text)))

    def report_server_error(self, error: Exception, source: object) -> None:
        """A person who writes can do nothing about a broken message, so it gets no window."""
        self.log(f"A message failed: {error!r}", types.MessageType.Error)

    def shutdown(self) -> None:
        """pygls waits here for the thread that reads the input, and after a signal that read never ends."""
