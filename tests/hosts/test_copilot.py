"""What only the real Copilot CLI can show."""

import shutil

import pytest

from plainly.install.claude_code.plugin_files import PLUGIN_FOLDER
from tests.hosts.copilot import Copilot
from tests.hosts.driving import Writes
from tests.hosts.scenario import CARD, FEEDBACK, REFUSAL
from tests.support.gate_texts import CLEAN, FAULTY, FAULTY_REPLY
from tests.support.patches import adding, patch_of
from tests.support.scripted_api import Call


@pytest.fixture
def copilot(start_driver):
    host = start_driver(Copilot)
    host.plainly("install", "copilot")
    return host


def test_patch_is_judged_and_the_reply_of_a_subagent_is_not(copilot):
    def patch(name, text):
        return Call("apply_patch", patch_of(adding(name, text)))

    copilot.variables |= {"COPILOT_MODEL": "gpt-5.4", "COPILOT_PROVIDER_WIRE_API": "responses"}
    copilot.variables["PLAINLY_MODE"] = "strict"
    task = Call("task", {"agent_type": "general-purpose", "name": "a", "description": "Write", "prompt": "Write it."})
    turn = copilot.turn("Do it.", task, patch("a.md", FAULTY), patch("b.md", CLEAN), FAULTY_REPLY, "Done.")
    assert (copilot.file("a.md"), copilot.file("b.md")) == (None, CLEAN)
    assert len(turn.told) == 5
    assert FEEDBACK not in turn.told[-1]


def test_three_sets_of_hooks_judge_each_event_once(copilot, home):
    copilot.plainly("install", "copilot", "--project")
    copilot.trust_project()
    copilot.options += ["--plugin-dir", str(PLUGIN_FOLDER)]
    turn = copilot.turn("Write it.", *[Writes("a.md", FAULTY)] * 2, "Done.")
    assert (turn.told[-1].count(CARD), turn.told[-1].count(REFUSAL)) == (1, 1)
    assert "a.md" in next(line for line in turn.shown.splitlines() if "plainly" in line and REFUSAL not in line)
    assert [file.name.split("-")[0] for file in home.glob(".local/state/plainly/host-sessions/*.json")] == ["copilot"]
    assert copilot.file("a.md") == FAULTY


def test_strict_asks_for_a_call_that_comes_again_and_with_no_user_the_cap_ends_that(copilot):
    copilot.variables["PLAINLY_MODE"] = "strict"
    turn = copilot.turn("Write it.", *[Writes("a.md", FAULTY)] * 4, "Done.")
    assert (turn.told[-1].count(REFUSAL), turn.told[-1].count("Keep these words?")) == (1, 2)
    assert copilot.file("a.md") == FAULTY


def test_hooks_of_a_project_run_from_a_subfolder_beside_a_lost_launcher(copilot, project, home):
    shutil.rmtree(home / ".copilot/hooks/plainly")
    copilot.plainly("install", "copilot", "--project")
    copilot.trust_project()
    copilot.project = project / "docs"
    copilot.project.mkdir()
    copilot.turn("Write it.", Writes("a.md", FAULTY), Writes("b.md", CLEAN), "Done.")
    assert (copilot.file("a.md"), copilot.file("b.md")) == (None, CLEAN)
