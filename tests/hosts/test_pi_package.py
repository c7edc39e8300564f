"""What only pi has: the typed extension, its screen, and its guard against a plainly that fails."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from plainly.install.pi.package_files import EXTENSION_FOLDER
from tests.hosts.driving import Writes
from tests.hosts.pi import Pi
from tests.support import file_server
from tests.support.command import require_program
from tests.support.gate_texts import CLEAN_PASSAGE, CLEAN_REPLY, FAULTY, FAULTY_REPLY, FIXABLE, FIXED, rewrite_of
from tests.support.scripted_api import OUTPUT_TOKENS, Call, Failure, Hang, Reply

PACKAGE = ".pi/agent/extensions/plainly"


@pytest.fixture
def host(start_driver):
    driver = start_driver(Pi)
    driver.plainly("install", "pi")
    return driver


def test_extension_has_the_types_of_the_real_pi(project):
    package = next(path for path in Path(require_program("pi")).resolve().parents if path.name == "pi-coding-agent")
    modules = [package.parents[1], package / "node_modules"]  # After a local install, and after a global one.
    options = dict.fromkeys(["strict", "noEmit", "skipLibCheck", "allowImportingTsExtensions", "noUnusedLocals"], True)
    options |= {
        "module": "preserve",
        "target": "es2023",
        "types": ["node"],
        "typeRoots": [str(folder / "@types") for folder in modules],
        "paths": {"*": [str(folder / "*") for folder in modules]},
    }
    files = [str(path) for path in EXTENSION_FOLDER.glob("*.ts")]
    (project / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "files": files}))
    done = subprocess.run([require_program("tsc")], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "")


def test_footer_widget_and_system_prompt_follow_the_mode(host):
    assert "no reply to explain" in host.command("explain").shown
    host.turn("Tell me.", FAULTY_REPLY)
    assert "<plainly>" in host.api.requests[-1].system
    assert "plain-rewrite" in host.api.requests[-1].system
    assert host.ui("setStatus", "statusText")[-1] == "plainly on"
    assert "2 errors, 0 warnings in 43 words" in host.ui("setWidget", "widgetLines")[-1][0]

    assert "The mode is now off for this session." in host.command("off").shown
    host.turn("Tell me.", FAULTY_REPLY)
    assert "<plainly>" not in host.api.requests[-1].system
    assert (host.ui("setStatus", "statusText")[-1], host.ui("setWidget", "widgetLines")[-1]) == ("plainly off", None)


def test_terminal_completes_the_command_and_never_shows_a_held_draft(host):
    masked = threading.Event()
    host.api.play(lambda request: masked.wait(60) and rewrite_of(CLEAN_PASSAGE) if request.number else FAULTY_REPLY)
    terminal = host.terminal(*host.options)
    terminal.wait_for("plainly on")
    terminal.type("/plainly s")
    terminal.wait_for("status")
    terminal.type("\t")
    terminal.wait_for("/plainly strict")
    terminal.type("\r")
    terminal.wait_for("The mode is now strict")
    terminal.type("Tell me.\r")
    terminal.wait_for("plainly holds this reply")
    masked.set()
    terminal.wait_for("The workers sleep.")
    terminal.wait_for("0 errors, 0 warnings in 43 words")
    assert not terminal.showed("warm;")


def test_queued_prompt_gets_the_feedback(host):
    queued = threading.Event()
    host.api.play(lambda request: queued.wait(60) and ("Done." if request.number else FAULTY_REPLY))
    host.request("prompt", message="Tell me.")
    host.request("follow_up", message="Go on.")
    queued.set()
    host.wait()
    assert ["2 errors in your last reply" in request.text for request in host.api.requests] == [False, True]


def test_each_edit_of_a_call_is_repaired_and_a_mention_is_a_path(host):
    (host.project / "a.md").write_text("One.\n\nTwo.\n\nThree.\n")
    edits = [{"oldText": "Three.", "newText": "It isn't cold."}, {"oldText": "One.", "newText": FIXABLE.strip()}]
    host.turn("Edit it.", Call("edit", {"path": "@a.md", "edits": edits}), "Done.")
    assert host.file("a.md") == f"{FIXED}\nTwo.\n\nIt is not cold.\n"


def test_strict_asks_the_user_about_a_call_that_comes_again(host):
    host.command("strict")
    turn = host.turn("Write it.", Writes("a.md", FAULTY), Writes("a.md", FAULTY), "Done.")
    assert ("The user did not agree" in turn.told[2], host.file("a.md")) == (True, None)
    host.agrees = True
    host.turn("Try again.", Writes("a.md", FAULTY), "Done.")
    assert host.file("a.md") == FAULTY
    assert ['";" (semicolon)' in question for question in host.ui("confirm", "message")] == [True, True]


def test_end_of_the_turn_reports_what_an_mcp_tool_wrote(host, home):
    server = {"command": sys.executable, "args": [file_server.__file__], "exposure": "direct"}
    (home / ".pi/agent/mcp.json").write_text(json.dumps({"mcpServers": {"files": server}}))
    turn = host.turn("Write it.", Call(file_server.TOOL, {"path": "a.md", "text": FAULTY}), "Done.", "It stays.")
    assert "a.md has 1 new error" in turn.told[2]


def test_hold_counts_its_cost_and_the_model_reads_the_result(host):
    host.command("strict")
    host.turn("Tell me.", FAULTY_REPLY, rewrites=[rewrite_of(CLEAN_PASSAGE)])
    assert host.api.requests[-1].tools == []
    assert host.request("get_session_stats")["tokens"]["output"] == 2 * OUTPUT_TOKENS
    assert CLEAN_REPLY in host.turn("Go on.").told[0]

    for failure in (Failure(400), Reply(rewrite_of(CLEAN_PASSAGE), stop="cut")):
        turn = host.turn("Tell me.", FAULTY_REPLY, rewrites=[failure])
        assert FAULTY_REPLY in turn.shown
        assert turn.shown.count("this reply is the original") == 1


def test_escape_ends_a_hold(host):
    asked = threading.Event()
    host.variables["PLAINLY_MODE"] = "strict"
    host.api.play(lambda request: (asked.set() or Hang()) if request.number else FAULTY_REPLY)
    host.request("prompt", message="Tell me.")
    assert asked.wait(60)
    host.request("abort")
    assert host.request("get_last_assistant_text")["text"] == FAULTY_REPLY
    assert host.ui("notify", "message") == []


def test_print_mode_gives_the_held_reply_and_explains_it(host):
    host.variables["PLAINLY_MODE"] = "strict"
    host.api.play([FAULTY_REPLY, rewrite_of(CLEAN_PASSAGE), "The plain reply."])
    assert host.run("-p", *host.options, "Tell me.") == f"{CLEAN_REPLY}\n"
    assert host.run("-p", *host.options, "--continue", "/plainly explain") == "The plain reply.\n"


def test_copies_of_the_user_and_the_project_judge_once(host):
    host.plainly("install", "pi", "--project")
    host.trust_project()
    host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    commands = [command["name"] for command in host.request("get_commands")["commands"]]
    assert [name for name in commands if "plain" in name] == ["plainly", "skill:plain-rewrite"]
    assert host.decisions() == {"reply": 1, "write": 1}


@pytest.mark.parametrize(
    ("launcher", "warning"),
    [
        ("PATH=/usr/bin:/bin XDG_STATE_HOME=$HOME/none\n{original}", "plainly is not installed"),
        ("echo '[gates' >plainly.toml\n{original}", "plainly failed"),
        ("echo Traceback; exit 1", "no answer that pi can read"),
        ("echo >>runs; sleep 100", "did not answer in time"),
    ],
    ids=["missing", "settings", "broken", "slow"],
)
def test_pi_goes_on_with_one_warning(host, home, launcher, warning):
    script, manifest = home / PACKAGE / "launch.sh", home / PACKAGE / "package.json"
    script.write_text(launcher.format(original=script.read_text()))
    if "sleep" in launcher:
        manifest.write_text(manifest.read_text().replace('"hookSeconds": 60', '"hookSeconds": 1'))
    host.variables["PLAINLY_MODE"] = "strict"
    assert FAULTY_REPLY in host.turn("Write it.", Writes("a.md", FAULTY), FAULTY_REPLY).shown
    assert host.file("a.md") == FAULTY
    assert [warning in notice for notice in host.ui("notify", "message")] == [True]
    assert host.file("runs") == ("\n" if "sleep" in launcher else None)
