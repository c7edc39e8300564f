"""The adapter and the install. `tests/hosts` runs them in the real program."""

import json
import os
import shutil
import subprocess

import pytest

from plainly.adapters.hook import answer_hook
from plainly.install.codex import setup as codex
from tests.support.command import plainly
from tests.support.gate_texts import CLEAN, FAULTY, FAULTY_REPLY, FIXABLE
from tests.support.patches import adding, patch_of

EVENTS = ["SessionStart", "UserPromptSubmit", "PreToolUse", "Stop"]
STOP = {"hook_event_name": "Stop", "last_assistant_message": FAULTY_REPLY}


@pytest.fixture
def send(project):
    def send(payload, *arguments, **environ):
        data = payload if isinstance(payload, bytes) else json.dumps({"session_id": "one", **payload}).encode()
        return json.loads(answer_hook(["codex", *arguments], data, str(project), os.environ | environ) or "null")

    return send


def tool(name, command, **fields):
    return {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": {"command": command}, **fields}


def writes(text, **fields):
    return tool("apply_patch", patch_of(adding("a.md", text)), **fields)


def prompt(text, **fields):
    return {"hook_event_name": "UserPromptSubmit", "prompt": text, **fields}


@pytest.mark.parametrize(
    "payload",
    [
        tool("Bash", "ls"),
        tool("Bash", f"apply_patch <<'EOF'\n{patch_of(adding('a.md', 'git commit'))}EOF"),
        tool("apply_patch", "not a patch"),
        tool("other", None),
        writes(CLEAN),
        writes(FAULTY, tool_target_is_remote=True),
        writes(FAULTY, review_only=True),
        {**STOP, "last_assistant_message": None},
        {**STOP, "hook_event_name": "SubagentStop"},
    ],
)
def test_no_opinion_prints_nothing(send, payload):
    assert send(payload, PLAINLY_MODE="strict") is None


def test_prompt_of_a_subagent_gets_the_card_and_is_no_command(send):
    answer = send(prompt("$plainly off", agent_id="two"))
    assert answer["hookSpecificOutput"]["additionalContext"].startswith("Write plain technical English in documents")
    assert send(writes(FAULTY))["hookSpecificOutput"]["permissionDecision"] == "deny"


@pytest.mark.parametrize("payload", [writes(FIXABLE), tool("Bash", f'git commit -m "{FIXABLE}"')])
def test_safe_fix_is_a_denial_because_a_repair_needs_an_approval(send, payload):
    answer = send(payload)["hookSpecificOutput"]
    assert set(answer) == {"hookEventName", "permissionDecision", "permissionDecisionReason"}
    assert answer["permissionDecision"] == "deny"


def test_patch_after_a_cd_has_the_settings_of_the_workspace(send, project):
    (project / "plainly.toml").write_text('[gates.write-paths]\n"drafts/" = "off"\n')
    (project / "drafts/.git").mkdir(parents=True)
    assert send(writes(FAULTY, cwd=str(project / "drafts"), workspace_cwd=str(project))) is None


@pytest.mark.parametrize("payload", [b"", b"[]", b"{}", tool("Bash", ["ls"]), writes(FAULTY, cwd="\0")], ids=str)
def test_malformed_event_gets_only_a_warning(send, payload):
    assert list(send(payload)) == ["systemMessage"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [(" $plainly strict\n", "is now strict"), ("$plainly", "The mode is on"), ("$plainly loud", "no command")],
)
def test_command_blocks_its_prompt(send, text, reason):
    answer = send(prompt(text))
    assert (answer["decision"], reason in answer["reason"]) == ("block", True)


@pytest.mark.parametrize("text", ["What is $plainly off?", "$plainly-rewrite a.md", "$plainly explain"])
def test_other_prompt_reaches_the_model_also_after_a_failure(send, project, text):
    assert list(send(prompt(text))) == ["hookSpecificOutput"]
    (project / "plainly.toml").write_text("[gates\n")
    assert ("decision" in send(prompt(text))) == text.endswith("explain")


def test_two_installs_judge_each_event_once(send):
    orders = [[(), ("project",)], [("project",), ()], [(), ("project",)]]
    answers = [[send(STOP, *install, PLAINLY_MODE="strict") for install in order] for order in orders]
    assert [sorted(first) for first, _ in answers] == [["decision", "reason"]] * 2 + [["systemMessage"]]
    assert [second for _, second in answers] == [None] * 3


def commands(file):
    hooks = json.loads(file.read_text())["hooks"]
    return {event: [hook["command"] for group in hooks[event] for hook in group["hooks"]] for event in hooks}


@pytest.mark.parametrize(
    ("flags", "command"),
    [([], "sh ~/.codex/plainly/launch.sh || exit 1"), (["--project"], "plainly hook codex project || exit 1")],
)
def test_entries_never_change_because_the_trust_of_each_user_depends_on_them(home, project, flags, command):
    assert "/hooks" in plainly("install", "codex", *flags).out
    file = (project if flags else home) / ".codex/hooks.json"
    group = {"hooks": [{"type": "command", "command": command, "timeout": 60}]}
    expected = {event: [group] for event in EVENTS} | {"PreToolUse": [{"matcher": "apply_patch|Bash", **group}]}
    assert json.loads(file.read_text()) == {"hooks": expected}
    plainly("uninstall", "codex", *flags)
    assert list(file.parent.iterdir()) == []


def test_hooks_of_the_user_keep_their_places_and_their_bytes(project, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(project / "it's mine"))
    (file := project / "it's mine/hooks.json").parent.mkdir()
    file.write_text(original := '{"hooks": {"Stop": [{"hooks": [{"command": "plainly lint"}]}]}}')
    plainly("install", "codex")
    assert "hooks.json is up to date" in plainly("install", "codex").out
    plainly("uninstall")
    assert file.read_text() == original

    plainly("install", "codex")
    settings = json.loads(file.read_text())
    settings["hooks"]["Stop"][1]["hooks"][0]["timeout"] = 1
    settings["hooks"]["Stop"].append({"hooks": [{"command": "last"}]})
    file.write_text(json.dumps(settings))
    assert codex.check(None)[0].remedy == "Run `plainly install codex`."
    plainly("install", "codex")
    assert commands(file)["Stop"] == ["plainly lint", *commands(file)["SessionStart"], "last"]
    assert codex.check(None)[0].remedy == ""


@pytest.mark.parametrize("text", ["{", '{"hooks": []}', '{"hooks": {"Stop": [1]}}', '{"hooks": {"Stop": {}}}'])
def test_file_with_another_form_stays(home, project, text):
    (file := home / ".codex/hooks.json").parent.mkdir()
    file.write_text(text)
    assert plainly("install", "codex").code == 2
    assert (plainly("uninstall").code, codex.check(None)) == (0, [])
    assert [path.read_text() for path in file.parent.iterdir()] == [text]


def test_check_reports_hooks_that_are_off(home, project):
    plainly("install", "codex")
    (home / ".codex/config.toml").write_text("features.hooks = false\n")
    assert [check.text for check in codex.check(None) if check.remedy] == ["All hooks are disabled."]


def test_missing_launcher_is_no_denial(home, project):
    plainly("install", "codex")
    shutil.rmtree(home / ".codex/plainly")
    [command] = commands(home / ".codex/hooks.json")["Stop"]
    assert subprocess.run(command, shell=True, capture_output=True).returncode == 1
