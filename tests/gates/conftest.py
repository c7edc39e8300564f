import os

import pytest

from plainly.gates.dispatch import decide
from plainly.gates.events import Caller
from plainly.gates.screening import screen
from plainly.gates.verdict import Verdict


class Gates:
    """The gates of one project, as a host sees them."""

    def __init__(self, project):
        self.project = project

    def __call__(self, event, *, session="one", can_repair=True, can_ask=False, **environ):
        abilities = {"can_repair": can_repair, "can_ask": can_ask, "reports_other_tools": True}
        caller = Caller("test", session, self.project, os.environ | environ, **abilities)
        return decide(event, caller) if screen(event, caller) else Verdict()

    def configure(self, text):
        (self.project / "plainly.toml").write_text(text)


@pytest.fixture
def gates(project):
    return Gates(project)
