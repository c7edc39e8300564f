"""The adapter and the install. `tests/hosts` runs them in the real program."""

import json
import os

import pytest

from plainly.adapters.hook import answer_hook
from plainly.gates.command import COMMANDS
from plainly.install.pi import setup as pi
from tests.support.command import plainly
from tests.support.gate_texts import CLEAN, FAULTY


@pytest.fixture
def send(project):
    def send(event, **fields):
        data = json.dumps({"event": event, "session_id": "one", **fields}).encode()
        return json.loads(answer_hook(["pi"], data, str(project), os.environ))

    return send


@pytest.mark.parametrize("form", ["a b.md", "@a b.md", "{}/a b.md", "~/a b.md", "@~/a b.md", "file://{}/a%20b.md"])
def test_each_form_of_a_path_names_the_same_file(send, home, form):
    (home / "a b.md").write_text(CLEAN)
    edit = {"path": form.format(home), "edits": [{"oldText": CLEAN, "newText": FAULTY}]}
    assert "a b.md has 1 new error" in send("tool", tool="edit", input=edit, cwd=str(home))["denial"]


def test_no_opinion_is_an_empty_answer(send):
    assert send("tool", tool="bash", input={"command": "ls"}) == {}
    assert send("tool", tool="write", input={"path": "a.md", "content": CLEAN}) == {}


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ("new", {}),
        ("hold", {"text": 1}),
        ("answer", {"text": "No hold waits."}),
        ("tool", {"tool": "write", "input": None}),
        ("tool", {"tool": "edit", "input": {"path": "a.md", "edits": [{"oldText": "a"}, 1]}}),
    ],
)
def test_malformed_event_gets_only_a_warning(send, event, fields):
    assert set(send(event, **fields)) == {"notice", "failed"}


def test_each_completion_is_a_command(send):
    answers = [send("command", text=text) for text in (*COMMANDS, "wrong")]
    assert ["no command" in answer.get("notice", "") for answer in answers] == [False] * len(COMMANDS) + [True]


def test_install_check_and_uninstall(home, project, monkeypatch):
    monkeypatch.setenv("PATH", str(project))
    (project / "pi").write_text("#!/bin/sh\necho 1.7.9\n")
    (project / "pi").chmod(0o755)
    assert pi.check(None) == []
    assert "Wrote" in plainly("install", "pi").out
    assert "is up to date" in plainly("install", "pi").out
    (home / ".pi/agent/extensions/plainly/index.ts").write_text("// Mine.")
    assert [check.remedy for check in pi.check(None)] == ["Run `plainly install pi`.", "", "Run `pi update`."]
    assert "Its earlier files are in" in plainly("uninstall", "pi").out
    assert list((home / ".pi/agent/extensions").iterdir()) == []
