"""A session with many files, and the packet as text."""

import json

import pytest

from tests.support.command import plainly
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.reviews import review

FILES = {
    "a.md": "The log is full; the job fails.\n",
    "b.md": "The disk is slow; the queue grows.\n",
    "c.md": "It works.\n",
}
REPAIRS = {"p1": "The log is full. The job fails.", "p2": "The disk is slow. The queue grows."}


@pytest.fixture
def files(project):
    for name, text in FILES.items():
        (project / name).write_text(text)


def record(passages):
    return plainly("record", stdin=json.dumps({"passages": passages})).json


def test_one_session_repairs_a_folder(files, project):
    packet = plainly("start", ".").json
    assert [(one["id"], one["path"]) for one in packet["passages"]] == [("p1", "a.md"), ("p2", "b.md")]
    assert (record(REPAIRS)["phase"], plainly("session", "show", "--diff").out.count("+++")) == ("clean", 2)
    assert plainly("session", "apply").code == 0
    assert all((project / name).read_text() == split_semicolons(text) for name, text in FILES.items())


def test_only_the_files_of_an_answer_use_an_attempt(files):
    plainly("start", "a.md", "b.md", "--max-attempts", 1)
    packet = record({"p2": "No.", "p9": "Stray."})
    assert [(one["phase"], one["attempt"]) for one in packet["files"]] == [("reworking", 0), ("exhausted", 1)]
    assert (packet["phase"], {one["id"] for one in packet["refused"]}) == ("reworking", {"p2", "p9"})
    assert record({})["phase"] == "exhausted"


def test_one_review_covers_all_files(files):
    plainly("start", ".")
    record(REPAIRS)
    verdicts = review(plainly("session", "review").out, changed=["The queue"])
    packet = plainly("session", "review", "--answer", "-", stdin=verdicts).json
    assert ([one["path"] for one in packet["passages"]], packet["awaiting_review"]) == (["b.md"], [])


def test_a_file_that_changed_does_not_stop_the_others(files, project):
    plainly("start", ".")
    record(REPAIRS)
    (project / "a.md").write_text("Mine.\n")
    outcome = plainly("session", "apply")
    assert (outcome.code, "a.md: the file changed" in outcome.err) == (2, True)
    assert [(project / name).read_text() for name in ("a.md", "b.md")] == ["Mine.\n", REPAIRS["p2"] + "\n"]


@pytest.mark.parametrize("submission", ["A whole text.", '<rewrite id="p1">It is cut'])
def test_what_names_no_passage_uses_no_attempt(files, submission):
    plainly("start", ".")
    assert "No attempt was used" in plainly("record", stdin=submission).err


def test_an_agent_that_follows_the_text_packets_repairs_many_large_files(project):
    for name in "abc":
        (project / f"{name}.md").write_text(f"The log {name} is full; the job of the main region fails.\n\n" * 130)
    packet, records = plainly("start", ".", "--format", "text", "--max-attempts", 1).out, 0
    assert (packet.count("Do not use a semicolon."), "later packet: 2." in packet) == (1, True)
    while passages := passages_in(packet):
        answer = tagged({key: split_semicolons(text) for key, text in passages.items()})
        packet, records = plainly("record", "--format", "text", stdin=answer).out, records + 1
    assert (records, packet.startswith("Session default is clean."), "session apply" in packet) == (3, True, True)


def test_the_last_text_packet_has_what_the_user_must_hear(project):
    text = "Names should be short.\n\nTwo jobs may not overlap.\n\nIt doesn't wait, and it would stop.\n"
    plainly("start", "-", "--max-attempts", 1, stdin=text)
    answer = '```\n<leave id="p1" words="should">A convention.</leave>' + tagged({"p2": "Two jobs must not overlap."})
    packet = plainly("record", "--format", "text", stdin=answer + "\n```").out
    for words in ("Left. A convention.\n", ':5: "would"', "To review: ", '''"doesn't" to "does not"'''):
        assert words in packet
    assert packet.endswith(text.replace("may", "must").replace("doesn't", "does not"))
