import os

import pytest

from plainly.gates.dispatch import decide
from plainly.gates.events import Caller


class Gates:
    """The gates of one project, as a host sees them."""

    def __init__(self, project):
        self.project = project

    def __call__(self, event, *, session="one", can_repair=True, **environ):
        return decide(event, Caller("test", session, self.project, os.environ | environ, can_repair))

    def configure(self, text):
        (self.project / "plainly.toml").write_text(text)


@pytest.fixture
def gates(project):
    return Gates(project)
