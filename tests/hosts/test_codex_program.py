"""What only the real Codex can show."""

import threading

import pytest

from plainly.install.codex import setup as codex
from tests.hosts.codex import Codex
from tests.hosts.driving import Runs, Writes
from tests.hosts.scenario import CARD
from tests.support.gate_texts import CLEAN, FAULTY, OTHER_FAULTY
from tests.support.patches import adding, patch_of, replacing
from tests.support.scripted_api import Call


@pytest.fixture
def host(start_driver):
    driver = start_driver(Codex)
    driver.plainly("install", "codex")
    return driver


def test_trust_from_the_terminal_outlasts_an_install_and_the_terminal_shows_a_warning(host):
    def trust():
        return codex.check(None)[1]

    host.options.remove("--dangerously-bypass-hook-trust")
    host.trust_project()
    host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert (host.file("a.md"), "`/hooks`" in trust().remedy) == (FAULTY, True)

    terminal = host.terminal("--model", "scripted")
    terminal.wait_for("2. Trust all and continue")
    terminal.wait_for("\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} 2. Trust all", pressing="2")
    terminal.type("\r")
    terminal.wait_for("Ask Codex to do anything")
    host.plainly("install", "codex")
    host.turn("Write it.", Writes("b.md", OTHER_FAULTY), "Done.")
    assert (host.file("b.md"), trust().remedy) == (None, "")

    (host.project / "plainly.toml").write_text("[gates\n")
    terminal.type("\x1b[200~Tell me.\x1b[201~\r")  # Codex takes fast keys as a paste, and Enter as a part of it.
    terminal.wait_for("plainly failed")


def test_one_fault_denies_a_whole_patch_and_a_move_keeps_an_old_one(host):
    def patch(new_text):
        moving = replacing("old.md", "The end.", "The new end.").replace("\n", "\n*** Move to: moved.md\n", 1)
        return patch_of(moving, adding("new.md", new_text))

    (host.project / "old.md").write_text(f"{FAULTY}\nThe end.\n")
    through_the_shell = Runs(f"apply_patch <<'EOF'\n{patch(OTHER_FAULTY)}EOF")
    turn = host.turn("Do it.", through_the_shell, Call("apply_patch", patch(CLEAN)), "Done.")
    assert "new.md has 1 new error" in turn.told[1]
    assert "moved.md has" not in turn.told[1]
    assert [host.file(name) for name in ("old.md", "moved.md", "new.md")] == [None, f"{FAULTY}\nThe new end.\n", CLEAN]


def test_subagent_gets_the_card(host):
    asked = threading.Event()

    def answer(request):
        if "Write the page." in request.user:
            return asked.set() or "No luck."
        if request.number == 0:
            return Call("spawn_agent", {"message": "Write the page."}, namespace="multi_agent_v1")
        return asked.wait(30) and "Done."

    host.api.play(answer)
    host.converse("Do it.")
    (first,) = [request for request in host.api.requests if "Write the page." in request.user]
    assert first.text.count(f"{CARD} in documents") == 1
