import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from plainly.oracle.language.model import ensure_model

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and each program under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

FOREIGN_VARIABLES = (
    "PLAINLY_",
    "ANTHROPIC_",
    "OPENAI_",
    "CLAUDE",
    "CODEX_",
    "CURSOR_",
    "COPILOT_",
    "PI_",
    "XDG_",
    "GIT_",
    "GITHUB_",
)


@pytest.fixture(scope="session", autouse=True)
def model_folder():
    """The real spaCy model, found or downloaded once, before any test gets its own home."""
    return ensure_model()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, model_folder):
    """No test sees the settings, the state or the credentials of the machine."""
    folder = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(FOREIGN_VARIABLES) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PLAINLY_MODEL", str(model_folder))
    return folder


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
