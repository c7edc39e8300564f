"""What only Claude Code has: the marketplace, the hooks module and the output style."""

import json
import shutil

import pytest

from plainly.install.claude_code.plugin_files import MANIFEST, PLUGIN_FOLDER
from tests.hosts.claude_code import ClaudeCode
from tests.hosts.driving import Writes
from tests.support.command import ROOT
from tests.support.gate_texts import CLEAN_REPLY, FAULTY, FAULTY_REPLY
from tests.support.scripted_api import Call, Failure


@pytest.fixture
def host(start_driver):
    return start_driver(ClaudeCode)


@pytest.mark.parametrize(
    "manifest", [PLUGIN_FOLDER / MANIFEST, ROOT / ".claude-plugin/marketplace.json"], ids=["plugin", "marketplace"]
)
def test_validate(host, manifest):
    assert "Validation passed" in host.run("plugin", "validate", "--strict", manifest)


def test_marketplace_works_and_an_install_beside_it_judges_no_event_twice(host, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    for folder in (PLUGIN_FOLDER, ROOT / ".claude-plugin"):
        shutil.copytree(folder, clone / folder.relative_to(ROOT))
    host.run("plugin", "marketplace", "add", clone)
    host.run("plugin", "install", "plainly@plainly")
    host.options += ["--settings", json.dumps({"outputStyle": "plainly:plain"})]
    turn = host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert host.file("a.md") is None
    assert "Give the answer first" in turn.told[0]
    assert "plainly:plain-rewrite" in turn.told[0]
    host.plainly("install", host.host)
    host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert host.decisions() == {"reply": 2, "write": 2}


def test_commands_show_their_answer(host):
    host.plainly("install", host.host)
    assert "The mode is now strict for this session." in host.command("strict").shown
    assert "The mode is strict, from this session." in host.command("status").shown
    assert "The mode is now off for all projects" in host.command("off global").shown
    assert 'gates.mode = "off"' in host.command("config").shown
    assert "no reply to explain" in host.command("explain").shown
    assert host.api.requests == []


def test_hold_that_fails_shows_the_original_and_one_warning(host):
    host.plainly("install", host.host)
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Tell me.", FAULTY_REPLY, rewrites=[Failure(400)])
    assert FAULTY_REPLY in turn.shown
    assert turn.shown.count("this reply is the original") == 1
    assert len(turn.told) == 1


def test_reply_of_a_subagent_is_exempt(host):
    host.plainly("install", host.host)
    host.variables["PLAINLY_MODE"] = "strict"
    task = Call("Agent", {"description": "Look", "prompt": "Look at it.", "run_in_background": False})
    turn = host.turn("Tell me.", task, FAULTY_REPLY, "Done.", rewrites=[CLEAN_REPLY])
    assert turn.asked == []
    assert FAULTY_REPLY.splitlines()[-1] in turn.told[2]
