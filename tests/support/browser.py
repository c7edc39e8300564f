"""The real Chromium."""

import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.command import require_program

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium(home):
    program = require_program("chromium")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    with sync_playwright() as driver:
        # Chromium does not start as root with its sandbox on.
        yield driver.chromium.launch(
            executable_path=program, args=_QUIET, env=environment, chromium_sandbox=os.geteuid() != 0
        )
