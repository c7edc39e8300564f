"""The adapter and the files of the plugin. `tests/hosts` runs them in the real program."""

import json
import os
import subprocess

import pytest

from plainly.adapters.hook import answer_hook
from plainly.install.claude_code import setup as claude_code
from plainly.install.claude_code.plugin_files import PLUGIN_FOLDER, plugin_files
from plainly.install.owned_folder import stale_files
from tests.support.command import plainly
from tests.support.gate_texts import CLEAN, FAULTY, FAULTY_REPLY, FIXABLE, FIXED


@pytest.fixture
def send(project):
    def send(payload, **environ):
        data = payload if isinstance(payload, bytes) else json.dumps({"session_id": "one", **payload}).encode()
        return json.loads(answer_hook(["claude-code"], data, str(project), os.environ | environ) or "null")

    return send


def tool(name, **tool_input):
    return {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": tool_input}


@pytest.mark.parametrize(
    "payload",
    [
        tool("Bash", command="ls"),
        tool("Bash", command="git commit -m Go"),
        tool("Write", file_path="a.md", content=CLEAN),
        tool("Read", file_path="a.md"),
        {"hook_event_name": "Stop"},
        {"hook_event_name": "SubagentStop", "last_assistant_message": FAULTY_REPLY},
        {**tool("Write", file_path="a.md", content=FAULTY), "cursor_version": "3.20"},
    ],
)
def test_no_opinion_prints_nothing(send, payload):
    assert send(payload, PLAINLY_MODE="strict") is None


def test_repair_keeps_each_other_field_and_approves_nothing(send):
    answer = send(tool("Bash", command=f'git commit -m "{FIXABLE}"', timeout=5))["hookSpecificOutput"]
    assert answer["updatedInput"] == {"command": f'git commit -m "{FIXED}"', "timeout": 5}
    assert set(answer) == {"hookEventName", "updatedInput", "additionalContext"}


def test_project_stays_the_same_after_a_cd(send, project):
    (project / "sub").mkdir()
    payload = {**tool("Write", file_path=str(project / "a.md"), content=FAULTY), "cwd": str(project / "sub")}
    assert send(payload, CLAUDE_PROJECT_DIR=str(project))["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_worktree_is_its_own_project(send, project):
    worktree = project / ".claude/worktrees/one"
    worktree.mkdir(parents=True)
    (worktree / ".git").touch()
    payload = {**tool("Write", file_path=str(worktree / "a.md"), content=FAULTY), "cwd": str(worktree)}
    assert send(payload, CLAUDE_PROJECT_DIR=str(project))["hookSpecificOutput"]["permissionDecision"] == "deny"


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xff{",
        b"[]",
        b"[" * 100_000,
        b"{}",
        tool("Write", file_path=1),
        {**tool("Bash"), "tool_input": None, "cwd": 3},
        {**tool("Write", file_path="a.md", content=FAULTY), "cwd": "\0"},
    ],
    ids=lambda payload: str(payload)[:40],
)
def test_malformed_event_gets_only_a_warning(send, payload):
    answer = send(payload)
    assert list(answer) == ["systemMessage"]
    assert answer["systemMessage"].startswith("plainly failed")


def test_failure_can_deny_a_tool_call_but_never_a_stop(send):
    settings = {"PLAINLY_GATES_ON_FAILURE": "deny"}
    assert send(tool("Write"), **settings)["hookSpecificOutput"]["permissionDecision"] == "deny"
    huge = {"hook_event_name": "Stop", "last_assistant_message": "word " * 5000}
    assert list(send(huge, **settings)) == ["systemMessage"]


def test_stop_is_refused_where_no_hold_ran(send):
    answer = send({"hook_event_name": "Stop", "last_assistant_message": FAULTY_REPLY}, PLAINLY_MODE="strict")
    assert (answer["decision"], "2 errors" in answer["reason"]) == ("block", True)


def test_wrong_host_is_no_denial(monkeypatch):
    monkeypatch.setenv("PLAINLY_RESIDENT", "0")
    outcome = plainly("hook", "claude", stdin="{}")
    assert (outcome.code, outcome.out) == (1, "")
    assert '"claude-code"' in outcome.err


def test_generated_files_are_current():
    assert stale_files(PLUGIN_FOLDER, plugin_files()) == [], "Run `python -m plainly.install.claude_code`."


def test_install_twice_and_uninstall_leave_the_rest_alone(home, project):
    (home / ".claude/skills/other").mkdir(parents=True)
    (home / ".claude/settings.json").write_text('{"model":  "opus"}')
    before = sorted((home / ".claude").rglob("*"))
    assert "Wrote" in plainly("install", "claude-code").out
    assert "is up to date" in plainly("install", "claude-code").out
    assert "Removed" in plainly("uninstall").out
    assert "Nothing is installed" in plainly("uninstall", "claude-code").out
    assert sorted((home / ".claude").rglob("*")) == before
    assert (home / ".claude/settings.json").read_text() == '{"model":  "opus"}'


def test_changed_file_is_reported_and_goes_to_a_backup(home, project):
    plainly("install", "claude-code", "--project")
    style = project / ".claude/skills/plainly/output-styles/plain.md"
    style.write_text("Mine.")
    assert claude_code.check(None) == []
    assert claude_code.check(project)[0].remedy == "Run `plainly install claude-code --project`."
    plainly("install", "claude-code", "--project")
    assert [path.read_text() for path in home.glob(".local/state/plainly/backups/*/*/plain.md")] == ["Mine."]
    assert [check for check in claude_code.check(project) if check.remedy] == []


def launch(home, session="one"):
    environ = {"PATH": "/usr/bin:/bin", "HOME": str(home), "CLAUDE_CODE_SESSION_ID": session, "PLAINLY_RESIDENT": "0"}
    event = json.dumps(tool("Bash", command="git commit -m 'One; two'"))
    done = subprocess.run(
        ["sh", PLUGIN_FOLDER / "hooks/launch.sh"], input=event, env=environ, capture_output=True, text=True
    )
    assert done.returncode == 0
    return json.loads(done.stdout or "null")


def test_launcher_with_no_plainly_shows_the_install_command_once(home):
    assert "uv tool install" in launch(home)["systemMessage"]
    assert launch(home) is None
    assert launch(home, "two") is not None


def test_launcher_survives_a_broken_plainly(home):
    program = home / ".local/bin/plainly"
    program.parent.mkdir(parents=True)
    program.write_text("#!/no/such/python\n")
    program.chmod(0o755)
    assert "did not start" in launch(home)["systemMessage"]


def test_launcher_finds_the_installed_plainly_off_the_path(home, project):
    plainly("install", "claude-code")
    assert launch(home)["hookSpecificOutput"]["permissionDecision"] == "deny"
