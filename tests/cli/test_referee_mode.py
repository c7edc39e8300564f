import json
import os
import stat
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.command import plainly, plainly_program

TEXT = (
    "# Locks\n\nThe worker doesn't wait.\n\nThe lock expires after 30 minutes; the worker renews it.\n\n"
    "```sh\nlock --ttl 30m\n```\n\n- The log is full; the job fails.\n- The disk is slow; the queue grows.\n"
)
REPAIRS = {
    "p1": "The lock expires after 30 minutes. The worker renews it.",
    "p2": "The log is full. The job fails.",
    "p3": "The disk is slow. The queue grows.",
}
CLEAN = TEXT.replace("doesn't", "does not").replace("; the", ". The")


@pytest.fixture
def draft(project):
    path = project / "draft.md"
    path.write_text(TEXT)
    return path


@pytest.fixture
def sessions_folder(home):
    return home / ".local/state/plainly/sessions"


def record(passages, *options):
    return plainly("record", "-", "--session", "s", *options, stdin=json.dumps({"passages": passages}))


def test_a_session_runs_from_start_to_apply(draft):
    started = plainly("start", draft, "--session", "s")
    packet = started.json
    assert started.code == 1
    assert [packet[key] for key in ("session", "phase", "attempt", "max_attempts", "clean", "blocking_count")] == [
        "s",
        "reworking",
        0,
        3,
        False,
        3,
    ]
    assert [passage["id"] for passage in packet["passages"]] == ["p1", "p2", "p3"]
    assert "plainly record - --session s" in packet["next_action"]

    packet = record(REPAIRS | {"p1": "The lock expires soon. The worker renews it."}).json
    assert (packet["attempt"], [passage["id"] for passage in packet["passages"]]) == (1, ["p1"])
    assert "30 minutes" in packet["refused"][0]["reasons"][0]

    finished = record({"p1": REPAIRS["p1"]})
    assert (finished.code, finished.json["phase"], finished.json["text"]) == (0, "clean", CLEAN)
    assert "plainly session apply s" in finished.json["next_action"]
    assert record(REPAIRS).code == 2
    assert draft.read_text() == TEXT

    assert "+The worker does not wait." in plainly("session", "show", "s", "--diff").out
    assert plainly("session", "apply", "s").code == 0
    assert draft.read_text() == CLEAN
    assert "already" in plainly("session", "apply", "s").out


def test_record_refuses_after_the_cap(draft):
    plainly("start", draft, "--session", "s", "--max-attempts", 1)
    assert record({}).json["phase"] == "exhausted"
    refused = record(REPAIRS)
    assert (refused.code, "exhausted" in refused.err) == (2, True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_whole_text_is_split_into_its_passages(draft, project, line_end):
    plainly("start", draft, "--session", "s")
    (project / "new.md").write_bytes(TEXT.replace("; the", ". The").replace("\n", line_end).encode())
    packet = plainly("record", "new.md", "--session", "s").json
    assert (packet["text"], packet["refused"]) == (CLEAN, [])


def test_a_change_outside_the_failing_passages_is_dropped_and_listed(draft):
    plainly("start", draft, "--session", "s")
    new = CLEAN.replace("# Locks", "# Leases").replace("30m", "5m").replace("does not wait", "waits")
    packet = plainly("record", "--session", "s", stdin=new).json
    assert packet["text"] == CLEAN
    assert [(refusal["id"], refusal["line"]) for refusal in packet["refused"]] == [(None, 1), (None, 3), (None, 7)]


def test_a_passage_of_a_whole_text_can_become_several_blocks(project):
    (project / "a.md").write_text(
        "Intro here.\n\nThe job reads the queue; it writes the log.\n\n1. Stop it; save it.\n"
    )
    plainly("start", "a.md")
    new = "Intro here.\n\nThe job reads the queue.\n\nIt writes the log.\n\n1. Stop it.\n2. Save it.\n"
    assert plainly("record", stdin=new).json["text"] == new.replace("\n2. ", " ")


@pytest.mark.parametrize("submission", ["", '{"passages": {"p1": 5}}', '{"passages": {"p1": "cut', '{"p1": "Text."}'])
def test_input_that_cannot_be_read_uses_no_attempt(draft, submission):
    plainly("start", draft, "--session", "s")
    assert plainly("record", "--session", "s", stdin=submission).code == 2
    assert plainly("session", "show", "s").json["attempt"] == 0


def test_apply_refuses_a_file_that_changed(draft):
    plainly("start", draft, "--session", "s")
    record(REPAIRS)
    draft.write_text(TEXT + "\nMore.\n")
    refused = plainly("session", "apply", "s")
    assert (refused.code, "changed" in refused.err) == (2, True)
    assert draft.read_text() == TEXT + "\nMore.\n"


def test_a_brief_packet_has_the_text_only_when_the_agent_needs_it(project):
    assert "text" not in plainly("start", "-", "--session", "s", "--brief", stdin=TEXT).json
    assert record(REPAIRS, "--brief").json["text"] == CLEAN
    assert "no file" in plainly("session", "apply", "s").err


def test_two_drafts_stay_apart(draft):
    plainly("start", draft, "--session", "s")
    assert "at work on" in plainly("start", "-", "--session", "s", stdin="It may fail.").err
    plainly("start", "-", "--session", "t", stdin="It may fail.")
    record(REPAIRS)
    listed = plainly("session", "list", "--format", "json").json["sessions"]
    assert [(row["session"], row["phase"]) for row in listed] == [("s", "clean"), ("t", "reworking")]
    plainly("session", "drop", "s")
    assert plainly("session", "list").out.split()[0] == "t"


def test_attempts_from_several_processes_all_count(draft):
    plainly("start", draft, "--session", "s")
    answers = [json.dumps({"passages": {key: text}}) for key, text in REPAIRS.items()]
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda answer: plainly_program("record", "--session", "s", stdin=answer), answers))
    assert sorted(outcome.json["attempt"] for outcome in outcomes) == [1, 2, 3]
    assert plainly("session", "show", "s").json["text"] == CLEAN


@pytest.mark.parametrize("name", ["../s", "/tmp/s", "a/b", "..", "", "a\n", "a b", "x" * 300])
def test_a_name_cannot_escape(draft, home, name):
    refused = plainly("start", draft, "--session", name)
    assert (refused.code, "not a valid session name" in refused.err) == (2, True)
    assert not list(home.rglob("*.json"))


def test_a_session_file_is_private_and_versioned_and_it_expires(draft, sessions_folder):
    plainly("start", draft, "--session", "s")
    file = sessions_folder / "s.json"
    assert (stat.S_IMODE(file.stat().st_mode), stat.S_IMODE(sessions_folder.stat().st_mode)) == (0o600, 0o700)
    assert json.loads(file.read_text())["version"] == 1
    long_ago = time.time() - 15 * 24 * 3600
    os.utime(file, (long_ago, long_ago))
    assert "no session" in record(REPAIRS).err


@pytest.mark.parametrize(("content", "cause"), [('{"version": 2}', "newer plainly"), ('{"vers', "damaged")])
def test_a_session_that_cannot_be_opened_names_the_cause_and_can_be_dropped(draft, sessions_folder, content, cause):
    plainly("start", draft, "--session", "s")
    (sessions_folder / "s.json").write_text(content)
    assert cause in record(REPAIRS).err
    assert plainly("session", "drop", "s").code == 0
