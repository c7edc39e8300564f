"""The events of Copilot CLI, Cursor and Antigravity that the scenarios in `tests/hosts` do not reach."""

import json
import os
import shutil
import subprocess
import threading

import pytest

from plainly.adapters import copilot as copilot_hooks
from plainly.adapters.hook import answer_hook
from plainly.install.hosts import INSTALLERS
from tests.support.gate_texts import CLEAN, FAULTY, FAULTY_REPLY, FIXABLE, FIXED
from tests.support.patches import adding, patch_of


@pytest.fixture
def send(project):
    def send(arguments, payload, **environ):
        data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        lines = answer_hook(arguments.split(), data, str(project), os.environ | environ) or "null"
        return json.loads(lines.splitlines()[-1])

    return send


def cursor_tool(name, **fields):
    return {"hook_event_name": "preToolUse", "tool_name": name, "tool_input": fields}


def write_lines(path, *records):
    with path.open("a") as stream:
        stream.writelines(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("create", json.dumps({"path": "a.md", "file_text": FAULTY})),
        ("str_replace", {"path": "old.md", "old_str": CLEAN, "new_str": FAULTY}),
        ("str_replace_editor", {"command": "create", "path": "a.md", "file_text": FAULTY}),
        ("apply_patch", {"input": patch_of(adding("a.md", FAULTY))}),
    ],
)
def test_copilot_judges_each_form_of_a_write(send, project, tool, arguments):
    (project / "old.md").write_text(CLEAN)
    answer = send("copilot preToolUse", {"toolName": tool, "toolArgs": arguments})
    assert "(semicolon)" in answer["permissionDecisionReason"]


def test_copilot_repair_has_no_decision_and_keeps_the_other_arguments(send):
    arguments = {"command": "create", "path": "a.md", "file_text": FIXABLE}
    answer = send("copilot preToolUse", {"toolName": "str_replace_editor", "toolArgs": json.dumps(arguments)})
    assert answer.keys() == {"modifiedArgs", "additionalContext"}
    assert answer["modifiedArgs"] == arguments | {"file_text": FIXED}


def test_copilot_subagent_has_the_mode_of_its_parent(send):
    assert send("copilot userPromptSubmitted", {"sessionId": "a", "prompt": "$plainly off"})["handled"]
    write = {"sessionId": "b", "toolName": "create", "toolArgs": {"path": "a.md", "file_text": FAULTY}}
    assert send("copilot preToolUse", write | {"parentAgentId": "a"}) is None
    assert send("copilot preToolUse", write)["permissionDecision"] == "deny"


def test_copilot_never_judges_the_reply_of_an_earlier_turn(send, project, monkeypatch):
    def turn(reply, timestamp):
        stop = {"type": "hook.start", "data": {"hookType": "agentStop", "input": {"timestamp": timestamp}}}
        write_lines(project / "log", {"type": "assistant.message", "data": {"content": reply}}, stop)

    def stop(timestamp):
        return send("copilot agentStop", {"transcriptPath": "log", "timestamp": timestamp}, PLAINLY_MODE="strict")

    turn("Done.", 1)
    threading.Timer(0.1, turn, [FAULTY_REPLY, 2]).start()
    assert stop(2)["decision"] == "block"
    monkeypatch.setattr(copilot_hooks, "_TRANSCRIPT_SECONDS", 0)
    assert "does not hold the end of this turn" in stop(3)["message"]


def test_claude_that_copilot_starts_keeps_its_gates(send):
    write = {
        "hook_event_name": "PreToolUse",
        "tool_name": "Write",
        "tool_input": {"file_path": "a.md", "content": FAULTY},
    }
    assert send("claude-code", write, COPILOT_CLI="1") is not None
    assert send("claude-code", write | {"timestamp": "2026-01-01T00:00:00Z"}, COPILOT_CLI="1") is None


@pytest.mark.parametrize(
    "payload",
    [
        cursor_tool("Write", path="a.md", contents=FAULTY),
        cursor_tool("Write", file_path="a.md", content=FIXABLE),
        cursor_tool("StrReplace", path="old.md", old_string=CLEAN, new_string=FAULTY),
        cursor_tool("Shell", command="git commit -F message", cwd="part"),
    ],
)
def test_cursor_denies_with_both_messages(send, project, payload):
    (project / "old.md").write_text(CLEAN)
    (project / "part").mkdir()
    (project / "part/message").write_text(f"Warm the cache\n\n{FAULTY}")
    answer = send("cursor", payload)
    assert (answer["permission"], answer["user_message"]) == ("deny", answer["agent_message"])
    assert "line " in answer["agent_message"]


def test_cursor_takes_the_settings_of_the_root_that_holds_the_file(send, project):
    roots = [project / "one", project / "two"]
    for root in roots:
        root.mkdir()
    (roots[0] / "plainly.toml").write_text('[gates]\nwrite = "off"\n')
    writes = [cursor_tool("Write", file_path=str(root / "a.md"), content=FAULTY) for root in roots]
    answers = [send("cursor", write | {"workspace_roots": list(map(str, roots))}) for write in writes]
    assert [answer and answer["permission"] for answer in answers] == [None, "deny"]


@pytest.mark.parametrize(("status", "retries"), [("completed", True), ("aborted", False), ("error", False)])
def test_cursor_retries_only_a_completed_turn(send, status, retries):
    send("cursor", {"hook_event_name": "afterAgentResponse", "text": FAULTY_REPLY}, PLAINLY_MODE="strict")
    assert bool(send("cursor", {"hook_event_name": "stop", "status": status}, PLAINLY_MODE="strict")) == retries


@pytest.mark.parametrize(("reason", "retries"), [("model_stop", True), ("NO_TOOL_CALL", True), ("error", False)])
def test_antigravity_retries_only_its_own_stop_and_reads_the_whole_reply(send, project, reason, retries):
    write_lines(project / "transcript.jsonl", {"type": "PLANNER_RESPONSE", "content": "The parser"})
    write_lines(project / "transcript_full.jsonl", {"type": "PLANNER_RESPONSE", "content": FAULTY_REPLY}, [])
    with (project / "transcript_full.jsonl").open("a") as stream:
        stream.write('{"type": "SYS')
    stop = {"terminationReason": reason, "transcriptPath": "transcript.jsonl"}
    assert bool(send("antigravity Stop", stop, PLAINLY_MODE="strict")) == retries


def test_antigravity_reminds_once_for_each_prompt(send, project):
    def steps(number, last):
        write_lines(project / "log", {"type": last})
        event = {"invocationNum": number, "transcriptPath": "log"}
        return len(send("antigravity PreInvocation", event, PLAINLY_GATES_RULES_IN_PROMPT="always")["injectSteps"])

    assert [steps(0, "USER_INPUT"), steps(1, "PLANNER_RESPONSE"), steps(2, "USER_INPUT")] == [1, 0, 1]


@pytest.mark.parametrize("payload", [b"", b"[]", b"\xff{", {"cwd": 3, "workspace_roots": 1, "workspacePaths": [1]}])
@pytest.mark.parametrize("arguments", ["copilot", "copilot preToolUse", "cursor", "antigravity PreInvocation"])
def test_malformed_event_decides_nothing(send, arguments, payload):
    assert (send(arguments, payload) or {}).keys() <= {"type", "message", "injectSteps"}


def test_failure_shows_and_denies_only_on_request(send):
    for arguments, payload in (("copilot preToolUse", {"toolName": "create"}), ("cursor", cursor_tool("Write"))):
        assert "deny" not in (send(arguments, payload) or {}).values()
        assert "deny" in send(arguments, payload, PLAINLY_GATES_ON_FAILURE="deny").values()
    assert (
        "plainly failed" in send("cursor", {"hook_event_name": "sessionStart"}, PLAINLY_MODE="?")["additional_context"]
    )
    assert (
        "plainly failed"
        in send("antigravity PreInvocation", {}, PLAINLY_MODE="?")["injectSteps"][0]["ephemeralMessage"]
    )


@pytest.mark.parametrize("has_launcher", [True, False])
def test_cursor_with_no_plainly_blocks_nothing(project, home, has_launcher):
    INSTALLERS["cursor"].install(project)
    if not has_launcher:
        shutil.rmtree(project / ".cursor/plainly")
    entries = json.loads((project / ".cursor/hooks.json").read_text())["hooks"]

    def run(event):
        environ = {"PATH": "/usr/bin:/bin", "HOME": str(home / event)}
        done = subprocess.run(entries[event][0]["command"], shell=True, input=b"{}", env=environ, capture_output=True)
        return done.returncode, done.stdout

    assert run("preToolUse") == (1, b"")
    code, out = run("beforeSubmitPrompt")
    assert (code, b"plainly is not installed" in out) == (0, has_launcher)
