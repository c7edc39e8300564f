"""Runs a program in a pseudo-terminal, and reads all that it puts on the screen, also for a moment."""

import os
import pty
import re
import select
import subprocess
import termios
import time

_SECONDS = 60
_QUIET_SECONDS = 0.3
_ESCAPES = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]_P].*?(?:\x07|\x1b\\))", re.DOTALL)
_WHERE_IS_THE_CURSOR, _AT_THE_TOP = b"\x1b[6n", b"\x1b[1;1R"


class Terminal:
    def __init__(self, command, cwd, environ):
        self._screen, device = pty.openpty()
        termios.tcsetwinsize(device, (50, 200))
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], device)
        environ = environ | {"TERM": "xterm-256color"}
        self._process = subprocess.Popen(command, cwd=cwd, env=environ, start_new_session=True, **streams)
        os.close(device)
        self._output = b""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.terminate()
        os.close(self._screen)
        self._process.wait(_SECONDS)

    def type(self, keys):
        self._output = b""
        os.write(self._screen, keys.encode())

    def showed(self, text):
        """Since the last keys. A program can move the cursor in place of a space, so spaces do not count."""
        return "".join(text.split()) in "".join(self._text.split())

    def wait_for(self, text, pressing=""):
        """`pressing` is a key to repeat while the screen is quiet, for a program that drops early keys."""
        deadline = time.monotonic() + _SECONDS
        while not self.showed(text):
            assert time.monotonic() < deadline, f"No {text!r} on the screen: {self._text[-2000:]}"
            if not select.select([self._screen], [], [], _QUIET_SECONDS)[0]:
                os.write(self._screen, pressing.encode())
                continue
            self._output += (piece := os.read(self._screen, 65536))
            if _WHERE_IS_THE_CURSOR in piece:
                os.write(self._screen, _AT_THE_TOP)

    @property
    def _text(self):
        return _ESCAPES.sub(b"", self._output).decode(errors="replace")
