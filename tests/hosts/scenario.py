"""Runs one scenario on all hosts. To test a new host, add its driver to `DRIVERS`."""

import pytest

from tests.hosts.antigravity import Antigravity
from tests.hosts.claude_code import ClaudeCode
from tests.hosts.codex import Codex
from tests.hosts.copilot import Copilot
from tests.hosts.cursor import Cursor
from tests.hosts.pi import Pi

DRIVERS = [ClaudeCode, Pi, Codex, Copilot, Cursor, Antigravity]

CARD = "Write plain technical English"
FEEDBACK = "plainly found 2 errors in your last reply"
REFUSAL = "plainly refused this call"


def needs(*abilities):
    """The test gets each `host` that has these abilities."""
    able = [driver for driver in DRIVERS if driver.abilities.issuperset(abilities)]
    return pytest.mark.parametrize("host", able, ids=[driver.host for driver in able], indirect=True)
