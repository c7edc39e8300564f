"""Files of each released format open whole. Never edit tests/data/stored: a new format gets a new folder."""

import shutil

import pytest

from plainly.gates.events import Caller
from plainly.gates.host_session import read_session
from tests.support.command import ROOT, plainly


@pytest.fixture(autouse=True, params=sorted(ROOT.glob("tests/data/stored/*")), ids=lambda folder: folder.name)
def stored_files(request, project, home):
    for name, place in {"project": project, "config": home / ".config", "state": home / ".local/state"}.items():
        # Without their old times, so that nothing expires.
        shutil.copytree(request.param / name, place, copy_function=shutil.copyfile, dirs_exist_ok=True)


def test_settings():
    findings = plainly("lint", "-", "--json", stdin=f"Use a robust estimator, e.g., this one. {'Go ' * 23}.").json
    assert [(one["rule"], one["severity"]) for one in findings["findings"]] == [
        ("latin-abbrev", "warning"),
        ("long-sentence", "error"),
    ]
    assert "snippets" in plainly("config").out


def test_baseline():
    assert (plainly("lint", "old.md").code, plainly("lint", "old.md", "--no-baseline").code) == (0, 1)


def test_a_session_goes_on():
    assert [one["id"] for one in plainly("session", "show", "draft").json["refused"]] == ["p2"]
    packet = plainly("record", "-", "--session", "draft", stdin='{"passages": {"p2": "Wait 30 minutes. Retry."}}').json
    assert (packet["attempt"], packet["phase"]) == (2, "clean")
    assert packet["text"] == "The disk is full. The job stops.\n\nWait 30 minutes. Retry.\n"


def test_observations():
    figures = plainly("observe", "stats", "--format", "json").json
    assert (figures["decisions"], figures["block_rate"]) == (1, 1)
    assert [(one["rule"], one["false_positive_rate"]) for one in figures["rules"]] == [("semicolon", 1)]


def test_a_host_session(project):
    session = read_session(Caller("test", "one", project, {}))
    assert (session.mode, list(session.denials.values())) == ("strict", [1])
