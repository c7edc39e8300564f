"""What only Claude Code has: the marketplace, the hooks module and the output style."""

import json
import shutil
import sys

import pytest

from plainly.install.claude_code.plugin_files import MANIFEST, PLUGIN_FOLDER
from tests.hosts.claude_code import ClaudeCode
from tests.hosts.driving import Runs, Writes
from tests.support import file_server
from tests.support.command import ROOT
from tests.support.gate_texts import CLEAN_REPLY, FAULTY, FAULTY_REPLY, FIXABLE, FIXED
from tests.support.notebooks import notebook
from tests.support.scripted_api import DUMMY_KEY, Call, Failure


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
    host.turn("Write it.", Writes("b.md", FAULTY), "Done.")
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


def test_cell_of_a_notebook_is_denied_or_repaired(host):
    def edits(cell, text):
        return Call("NotebookEdit", {"notebook_path": str(page), "cell_id": cell, "new_source": text})

    host.plainly("install", host.host)
    host.options = ["--allowedTools", "Read,NotebookEdit"]
    (page := host.project / "a.ipynb").write_text(notebook(("markdown", "One."), ("code", "x")))
    steps = edits("c0", FAULTY), edits("c0", FIXABLE), edits("c1", "a = 1; b = 2")
    turn = host.turn("Edit it.", Call("Read", {"file_path": str(page)}), *steps, "Done.")
    assert "a.ipynb has 1 new error" in turn.told[2]
    assert [cell["source"] for cell in json.loads(page.read_text())["cells"]] == [FIXED, "a = 1; b = 2"]


def test_end_of_the_turn_reports_what_an_mcp_tool_wrote(host):
    host.plainly("install", host.host)
    servers = {"mcpServers": {"files": {"command": sys.executable, "args": [file_server.__file__]}}}
    host.options = ["--mcp-config", json.dumps(servers), "--allowedTools", file_server.TOOL]
    turn = host.turn("Write it.", Call(file_server.TOOL, {"path": "a.md", "text": FAULTY}), "Done.", "It stays.")
    assert "a.md has 1 new error" in turn.told[2]


@pytest.mark.parametrize("is_forbidden", [False, True])
def test_strict_asks_the_user_about_a_call_that_comes_again_but_a_permission_rule_wins(host, home, is_forbidden):
    host.plainly("install", host.host)
    host.variables["PLAINLY_MODE"] = "strict"
    host.trust_project()
    settings = json.loads((home / ".claude.json").read_text())
    settings |= {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": [DUMMY_KEY[-20:]]}}
    (home / ".claude.json").write_text(json.dumps(settings))
    write = host.translate(Runs(f"echo '{FAULTY.strip()}' | tee a.md"))
    host.api.play(lambda request: write if request.tools and len(request.turns) < 6 else "All done.")
    rules = {"permissions": {"deny": ["Bash(tee:*)"] * is_forbidden, "defaultMode": "default"}}
    terminal = host.terminal("Write it.", "--settings", json.dumps(rules), *host.options)
    if not is_forbidden:
        terminal.wait_for("Keep these words?")
        assert host.file("a.md") is None
    terminal.wait_for("All done.", pressing="" if is_forbidden else "\r")
    assert host.file("a.md") == (None if is_forbidden else FAULTY)


def test_strict_asks_nobody_in_print_mode(host):
    host.plainly("install", host.host)
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Write it.", Writes("a.md", FAULTY), Writes("a.md", FAULTY), "Done.")
    assert (host.file("a.md"), "sent a.md again unchanged" in turn.shown) == (FAULTY, True)
