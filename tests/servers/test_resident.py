"""The hook as a real program, with and without the resident process."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import plainly
from plainly.files import make_private_folder
from plainly.gates.observations import read_observations
from plainly.servers.resident import client, wire
from plainly.servers.resident.server import Server
from tests.support.command import plainly as plainly_here
from tests.support.command import plainly_program
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds the process in /proc")


@pytest.fixture(autouse=True)
def no_process_stays(project):
    yield
    client.stop_residents()


def write_event(text, session="one"):
    tool_input = {"file_path": "a.md", "content": text}
    return json.dumps(
        {"hook_event_name": "PreToolUse", "session_id": session, "tool_name": "Write", "tool_input": tool_input}
    )


def hook(event, **variables):
    outcome = plainly_program("hook", "claude-code", stdin=event, **variables)
    assert (outcome.code, outcome.err) == (0, "")
    return outcome.out


def sockets():
    return list(Path(wire.socket_folder()).glob("*.sock"))


def residents():
    """The ids of the live processes that serve the state folder of this test."""
    ids = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_bytes()
        except OSError:
            continue
        ids += [int(process.name)] * (
            b"plainly.servers.resident.server" in words and wire.socket_folder().encode() in words
        )
    return ids


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_both_paths_give_the_same_answers(monkeypatch, project):
    events = [write_event(text) for text in (FAULTY, FIXABLE, CLEAN, "It has failed, \ud83d é.")] + ["{"]
    resident = [hook(event) for event in events]
    (address,) = sockets()
    assert address.parent.stat().st_mode & 0o777 == 0o700
    assert plainly_here("hook", "--stop").out == "Stopped the resident process.\n"

    monkeypatch.setenv("PLAINLY_RESIDENT", "0")
    assert [plainly_here("hook", "claude-code", stdin=one.replace('"one"', '"two"')).out for one in events] == resident
    assert '"deny"' in resident[0]
    assert sockets() == []


def test_each_request_brings_its_own_folder_variables_and_settings(project, monkeypatch):
    assert hook(write_event(FAULTY), PLAINLY_MODE="off") == ""
    assert '"deny"' in hook(write_event(FAULTY))
    (project / "other").mkdir()
    (project / "other/plainly.toml").write_text('gates.write = "off"')
    monkeypatch.chdir(project / "other")
    assert hook(write_event(FAULTY)) == ""


@on_linux
def test_twenty_hooks_at_once_on_a_cold_start(project):
    (project / "plainly.toml").write_text("gates.pass-resent = false")
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(hook, [write_event(FAULTY)] * 20))
    # No count is lost: each fourth call passes.
    assert sum('"deny"' in answer for answer in answers) == 15
    assert len(list(read_observations())) == 20
    assert len(residents()) == 1


@on_linux
def test_killed_process_is_replaced_and_gets_no_credential():
    hook(write_event(CLEAN), ANTHROPIC_API_KEY="dummy")
    (first,) = residents()
    assert b"dummy" not in Path(f"/proc/{first}/environ").read_bytes()
    os.kill(first, signal.SIGKILL)
    assert '"deny"' in hook(write_event(FAULTY))
    assert [process != first for process in residents()] == [True]


@on_linux
def test_upgrade_under_a_running_process(tmp_path_factory):
    install = tmp_path_factory.mktemp("install")
    package = shutil.copytree(Path(plainly.__file__).parent, install / "plainly")
    assert "plainly refused" in hook(write_event(FAULTY), PYTHONPATH=str(install))
    (first,) = residents()

    module = package / "adapters/claude_code.py"
    module.write_text(module.read_text().replace("verdict.denial}", '"The new code."}'))
    (package / "__init__.py").touch()
    assert "The new code." in hook(write_event(FAULTY, "two"), PYTHONPATH=str(install))
    wait_until(lambda: first not in residents())


@on_linux
def test_process_ends_when_its_socket_is_gone():
    hook("{}")
    assert residents()
    sockets()[0].unlink()
    wait_until(lambda: not residents())


@pytest.fixture
def listener():
    path = wire.socket_path()
    make_private_folder(Path(path).parent)
    with socket.socket(socket.AF_UNIX) as listening:
        listening.bind(path)
        listening.listen()
        yield listening


def test_idle_process_ends_and_removes_its_socket(listener):
    path = listener.getsockname()
    Server(listener, path, os.stat(path).st_ino, "stamp", idle_seconds=0.01).serve()
    assert sockets() == []


def test_stuck_process_is_passed_over_and_dismissed(listener, monkeypatch):
    monkeypatch.setattr(client, "_DEADLINE_SECONDS", 0.05)
    assert '"deny"' in plainly_here("hook", "claude-code", stdin=write_event(FAULTY)).out
    assert sockets() == []


def test_folder_that_others_can_enter_is_not_used():
    make_private_folder(Path(wire.socket_folder())).chmod(0o755)
    assert '"deny"' in plainly_here("hook", "claude-code", stdin=write_event(FAULTY)).out
    assert sockets() == []


def test_long_state_folder_still_gets_a_socket(home, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(home / ("long" * 30)))
    hook("{}", XDG_STATE_HOME=os.environ["XDG_STATE_HOME"])
    assert client.stop_residents() == 1
    shutil.rmtree(wire.socket_folder())


def test_hook_never_downloads_the_model():
    if subprocess.run([sys.executable, "-c", "import en_core_web_sm"], capture_output=True).returncode == 0:
        pytest.skip("the model is an installed package")
    answer = json.loads(hook(write_event("The server has failed."), PLAINLY_MODEL=""))
    assert list(answer) == ["systemMessage"]
    assert "plainly doctor --download" in answer["systemMessage"]


def test_client_imports_next_to_nothing():
    code = "import sys; old = set(sys.modules); import plainly.servers.resident.client; print(*set(sys.modules) - old)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name for name in loaded if not name.startswith("plainly")} <= {"_socket", "binascii"}
