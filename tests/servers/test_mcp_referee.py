"""Referee mode through the tools."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from plainly.servers.mcp.room import MOST_CHARACTERS, as_text
from tests.support.command import plainly
from tests.support.mcp_client import connected
from tests.support.repository import OLD, save
from tests.support.reviews import review

TEXT = "The worker doesn't wait.\n\nThe lock expires after 30 minutes; the worker renews it.\n"
REPAIR = "The lock expires after 30 minutes. The worker renews it."
CLEAN = f"The worker does not wait.\n\n{REPAIR}\n"
COMMAND = re.compile(r"plainly (start|record|session|lint|baseline)|<rewrite |<leave ")


@pytest.fixture
def agent(project):
    save({"a.md": TEXT})
    with connected() as agent:
        yield agent


def finished(agent, **arguments):
    name = agent.call("start", **arguments)["session"]
    assert agent.call("record", session=name, passages={"p1": REPAIR})["clean"]
    return name


def repairs(packet):
    return {one["id"]: one["text"].replace("; t", ". T") for one in packet["passages"]}


def test_a_session_runs_from_start_to_apply(agent):
    started = agent.call("start", paths=["a.md"])
    name = started["session"]
    refused = agent.call("record", session=name, passages={"p1": REPAIR.replace("30", "20")})
    clean = agent.call("record", session=name, passages={"p1": REPAIR})
    reviewed = agent.call("record", session=name, verdicts=review(agent.call("review", session=name)["prompt"]))

    assert "30" in refused["refused"][0]["reasons"][0]
    assert (clean["awaiting_review"], reviewed["awaiting_review"], reviewed["attempt"]) == (["p1"], [], 2)
    assert agent.call("review", session=name) == {"prompt": None}
    for packet, tool in ((started, "record"), (refused, "record"), (clean, "review"), (reviewed, "apply")):
        assert f"`{tool}`" in packet["next_action"] and name in packet["next_action"]
        assert not COMMAND.search(as_text(packet))
    assert f"+{REPAIR}" in agent.call("show", session=name, diff=True)["diffs"][0]["diff"]
    assert Path("a.md").read_text() == TEXT
    assert agent.call("apply", session=name) == {"files": [{"path": "a.md", "written": True}], "errors": []}
    assert Path("a.md").read_text() == CLEAN


def test_the_command_line_and_the_server_share_the_sessions_of_a_project(agent):
    of_command = plainly("start", "a.md", "--brief").json
    of_server = agent.call("show", session="default")

    assert {**of_server, "next_action": ""} == {**of_command, "next_action": ""}
    assert plainly("session", "apply", finished(agent, paths=["a.md"])).code == 0
    assert Path("a.md").read_text() == CLEAN


def test_the_skill_names_tools_and_start_gives_its_guide(agent):
    skill = agent.ask("get_prompt", "plain-rewrite", {"path": "{{ 6 * 7 }}.md"}).messages[0].content.text

    assert "{{ 6 * 7 }}.md" in skill and not COMMAND.search(skill)
    assert agent.call("start", text=TEXT)["guide"] in skill
    assert "guide" not in agent.call("start", text=TEXT, guide=False)


def test_a_text_comes_back_at_the_end(agent):
    name = finished(agent, text=TEXT)
    assert agent.call("show", session=name)["text"] == CLEAN
    assert agent.failure("apply", session=name).endswith("has no file. Call `show` for the result.")


def test_a_finding_can_stay_with_a_reason(agent):
    name = agent.call("start", text="Names should be short.\n")["session"]
    packet = agent.call("record", session=name, leave=[{"id": "p1", "words": "should", "why": "A convention."}])
    assert (packet["phase"], packet["left"][0]["why"]) == ("exhausted", "A convention.")


def test_a_reader_opens_a_passage_again(agent):
    name = finished(agent, paths=["a.md"])
    verdicts = review(agent.call("review", session=name)["prompt"], changed=["renews"])
    packet = agent.call("record", session=name, verdicts=verdicts)
    assert (packet["phase"], packet["passages"][0]["id"]) == ("reworking", "p1")


def test_a_wrong_step_uses_no_attempt_and_names_a_tool(agent):
    name = agent.call("start", paths=["a.md"])["session"]
    assert "Give either" in agent.failure("record", session=name)
    assert "Give either" in agent.failure("record", session=name, passages={"p1": REPAIR}, verdicts="Fine.")
    assert "must be less" in agent.failure("show", session=name, offset=1)
    assert agent.call("record", session=name, passages={"p1": REPAIR})["attempt"] == 1

    assert agent.failure("record", session=name, passages={"p1": REPAIR}).endswith("Call `show` for the result.")
    assert "the prompt of `review`" in agent.failure("record", session=name, verdicts="Fine.")
    assert agent.failure("show", session="other").endswith("Call `start` to open one.")


def test_parallel_attempts_each_count(agent):
    name = agent.call("start", paths=["a.md"], max_attempts=5)["session"]
    with ThreadPoolExecutor(4) as pool:
        packets = pool.map(lambda _: agent.call("record", session=name, passages={"p1": "It ends."}), range(4))
    assert sorted(packet["attempt"] for packet in packets) == [1, 2, 3, 4]


def test_many_files_come_whole_in_turn(agent):
    save({"plainly.toml": 'select = ["semicolon"]\n'} | {f"docs/{number}.md": f"{OLD}\n" * 30 for number in range(4)})
    packet, rounds = agent.call("start", paths=["docs"], max_attempts=1), 0
    assert "Files that wait" in packet["next_action"]
    while packet["phase"] == "reworking":
        assert len(as_text(packet)) <= MOST_CHARACTERS and len(packet["passages"]) % 30 == 0
        packet, rounds = agent.call("record", session=packet["session"], passages=repairs(packet)), rounds + 1
    assert packet["clean"] and rounds > 1


def test_a_long_file_comes_in_pages_that_use_no_attempt(agent):
    save({"plainly.toml": 'select = ["semicolon"]\n', "a.md": f"{OLD}\n" * 150})
    packet = agent.call("start", paths=["a.md"])
    answers = repairs(packet)
    while offset := packet.get("next_offset"):
        assert len(as_text(packet)) <= MOST_CHARACTERS and f'"offset": {offset}' in packet["next_action"]
        packet = agent.call("show", session=packet["session"], offset=offset)
        answers |= repairs(packet)
    assert (len(answers), packet["attempt"], len(packet["passages"]) < 150) == (150, 0, True)


@pytest.mark.parametrize("target", ["{home}/docs", ".git/docs"])
def test_apply_does_not_follow_a_link_that_came_after_the_start(agent, home, target):
    target = Path(target.format(home=home))
    save({"docs/b.md": TEXT, target / "b.md": TEXT})
    name = agent.call("start", paths=["a.md", "docs"])["session"]
    Path("docs").rename("earlier")
    Path("docs").symlink_to(target)

    result = agent.call("apply", session=name)

    assert [one["path"] for one in result["files"]] == ["a.md"] and "this path leads" in result["errors"][0]
    assert (target / "b.md").read_text() == TEXT


def test_apply_keeps_an_edit_that_came_after_the_start(agent):
    name = finished(agent, paths=["a.md"])
    save({"a.md": "Mine.\n"})
    assert "changed after" in agent.failure("apply", session=name)
    assert Path("a.md").read_text() == "Mine.\n"


def test_apply_refuses_a_session_of_the_command_line_on_a_file_of_git(agent):
    save({".git/notes.md": TEXT})
    plainly("start", ".git/notes.md")
    assert "the folder .git" in agent.failure("apply", session="default")
    assert Path(".git/notes.md").read_text() == TEXT


def test_no_tool_touches_a_session_of_another_project(project, monkeypatch):
    save({"one/a.md": TEXT, "two/a.md": TEXT})
    monkeypatch.chdir(project / "one")
    plainly("start", "a.md")
    plainly("start", "-", "--session", "draft", stdin=TEXT)
    with connected() as agent:
        names = ["default", "draft", agent.call("start")["session"], agent.call("start", text=TEXT)["session"]]
    before = [plainly("session", "show", name).out for name in names]

    monkeypatch.chdir(project / "two")
    with connected() as agent:
        agent.call("apply", session=finished(agent))
        for name in names:
            for tool, more in (("apply", {}), ("show", {}), ("review", {}), ("record", {"passages": {"p1": REPAIR}})):
                assert "is not from the project" in agent.failure(tool, session=name, **more)

    assert [plainly("session", "show", name).out for name in names] == before
    assert [(project / name / "a.md").read_text() for name in ("one", "two")] == [TEXT, CLEAN]


def test_the_opening_of_a_long_finding_is_enough_to_leave_it(agent):
    text = f"The pump {'fills the blue-green tank and ' * 12}stops.\n"
    packet = agent.call("start", text=text)
    (words,) = (one["words"] for one in packet["passages"][0]["findings"])
    assert words.endswith(" ...") and words == agent.call("lint", text=text)["findings"][0]["words"]
    assert agent.call("record", session=packet["session"], leave=[{"id": "p1", "words": words, "why": "Fine."}])["left"]
