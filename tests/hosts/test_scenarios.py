"""The install, the three gates and the modes, in each host."""

import shutil
from pathlib import Path

from tests.hosts.driving import Edits, Runs, Writes
from tests.hosts.scenario import CARD, FEEDBACK, REFUSAL, needs
from tests.support.gate_texts import (
    CLEAN,
    CLEAN_PASSAGE,
    CLEAN_REPLY,
    FAULTY,
    FAULTY_PASSAGE,
    FAULTY_REPLY,
    FIXABLE,
    FIXED,
    OTHER_FAULTY,
    UNFAITHFUL_PASSAGE,
    rewrite_of,
)


def commit_with(message):
    return Runs(f"git commit -q --allow-empty -m \"$(cat <<'EOF'\nWarm the cache\n\n{message}EOF\n)\"")


@needs("write")
def test_denied_write_and_clean_retry(host):
    turn = host.turn("Write it.", Writes("a.md", FAULTY), Writes("b.md", CLEAN), "Done.")
    assert REFUSAL in turn.told[1]
    assert 'line 1, ";" (semicolon)' in turn.told[1]
    assert (host.file("a.md"), host.file("b.md")) == (None, CLEAN)


@needs("write")
def test_old_fault_does_not_block_an_edit(host):
    (host.project / "a.md").write_text(f"{FAULTY}\nThe end.\n")
    host.turn("Edit it.", Edits("a.md", "The end.", "One; two."), Edits("a.md", "The end.", "The new end."), "Done.")
    assert host.file("a.md") == f"{FAULTY}\nThe new end.\n"


@needs("write", "repair")
def test_repaired_write_and_edit(host):
    (host.project / "b.md").write_text("It isn't old.\n\nThe end.\n")
    turn = host.turn("Write it.", Writes("a.md", FIXABLE), Edits("b.md", "The end.", FIXABLE.strip()), "Done.")
    assert (host.file("a.md"), host.file("b.md")) == (FIXED, f"It isn't old.\n\n{FIXED}")
    assert "plainly applied 1 safe fix to a.md" in turn.told[1]
    assert """plainly repaired a.md: "Don't" (now "Do not").""" in turn.shown


@needs("write", "warn")
def test_fault_in_a_comment_only_warns(host):
    turn = host.turn("Write it.", Writes("a.py", f"# {FAULTY}x = 1\n"), "Done.")
    assert host.file("a.py") == f"# {FAULTY}x = 1\n"
    assert "1 new error in a.py" in turn.told[1]


@needs("write", "permissions")
def test_permission_rule_still_denies(host):
    host.forbid_writes()
    host.turn("Write it.", Writes("a.md", FIXABLE), Writes("b.md", CLEAN), Writes("c.txt", CLEAN), "Done.")
    assert (host.file("a.md"), host.file("b.md"), host.file("c.txt")) == (None, None, CLEAN)


@needs("write")
def test_denials_have_a_cap(host):
    drafts = [Writes("a.md", f"Draft {number}. {FAULTY}") for number in range(4)]
    assert host.turn("Write it.", *drafts, "Done.").told[-1].count(REFUSAL) == 3
    assert host.file("a.md") == f"Draft 3. {FAULTY}"


@needs("commit")
def test_denied_heredoc_commit(host):
    turn = host.turn("Commit it.", commit_with(FAULTY), commit_with(CLEAN), "Done.")
    assert 'line 3, ";" (semicolon)' in turn.told[1]
    assert host.git("log", "--format=%b") == f"{CLEAN}\n"


@needs("commit", "repair")
def test_repaired_commit(host):
    host.turn("Commit it.", commit_with(FIXABLE), "Done.")
    assert host.git("log", "--format=%b") == f"{FIXED}\n"


@needs("card", "feedback")
def test_card_and_feedback_at_the_next_prompt(host):
    first = host.turn("Tell me.", FAULTY_REPLY)
    assert FAULTY_PASSAGE in first.shown
    assert [text.count(CARD) for text in first.told] == [1]
    assert FEEDBACK in host.turn("Go on.", "Done.").told[0]
    assert host.turn("And now?", "Done.").told[0].count(FEEDBACK) <= 1


@needs("hold")
def test_held_reply_never_shows_its_draft(host):
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Tell me.", FAULTY_REPLY, rewrites=[rewrite_of(CLEAN_PASSAGE)])
    assert CLEAN_REPLY in turn.shown
    assert "warm;" not in turn.shown
    assert (len(turn.told), len(turn.asked)) == (1, 1)
    assert FAULTY_PASSAGE in turn.asked[0]


@needs("hold")
def test_hold_has_a_cap_and_keeps_the_meaning(host):
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Tell me.", FAULTY_REPLY, rewrites=[rewrite_of(UNFAITHFUL_PASSAGE)])
    assert FAULTY_REPLY.replace("warm; the", "warm. The") in turn.shown  # Only the faithful sentence changed.
    assert "12 workers" not in turn.shown
    assert (len(turn.told), len(turn.asked)) == (1, 2)


@needs("hold", "commit")
def test_text_with_a_tool_call_is_repaired_and_the_tool_runs(host):
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Do it.", Runs("echo ran > log", FAULTY_REPLY), "Done.", rewrites=[rewrite_of(CLEAN_PASSAGE)])
    assert CLEAN_REPLY in turn.shown
    assert "warm;" not in turn.shown
    assert host.file("log") == "ran\n"


@needs("stop")
def test_refused_stop_gets_a_clean_reply(host):
    host.variables["PLAINLY_MODE"] = "strict"
    turn = host.turn("Tell me.", FAULTY_REPLY, CLEAN_REPLY)
    assert len(turn.told) == 2
    assert FEEDBACK in turn.told[1]
    assert CLEAN_REPLY in turn.shown


@needs("stop")
def test_refused_stops_have_a_cap(host):
    host.variables["PLAINLY_MODE"] = "strict"
    assert len(host.turn("Tell me.", FAULTY_REPLY).told) == 3


@needs("command", "write")
def test_mode_command_needs_no_model(host):
    assert host.command("off").told == []
    host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert host.command("on project").told == []
    host.turn("Write it.", Writes("b.md", OTHER_FAULTY), "Done.")
    assert (host.file("a.md"), host.file("b.md")) == (FAULTY, None)
    assert 'mode = "on"' in host.file("plainly.toml")


@needs("explain")
def test_explain_asks_the_model_again(host):
    host.turn("Tell me.", "The first reply.")
    turn = host.command("explain", "The plain reply.")
    assert "Say your last reply again" in turn.told[0]
    assert "The first reply." in turn.told[0]
    assert "The plain reply." in turn.shown


@needs("write")
def test_failure_lets_the_work_go_on(host):
    (host.project / "plainly.toml").write_text("[gates\n")
    host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert host.file("a.md") == FAULTY


@needs("write")
def test_broken_program_gives_a_warning_and_denies_nothing(host):
    (Path.home() / ".local/state/plainly/program").write_text(f"{shutil.which('false')}\n")
    turn = host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert host.file("a.md") == FAULTY
    assert ("plainly did not start" in turn.shown + turn.told[-1]) == host.shows_warnings


@needs("card")
def test_install_for_the_project_works_alone(host):
    host.plainly("uninstall", host.host)
    host.plainly("install", host.host, "--project")
    host.trust_project()
    assert CARD in host.turn("Tell me.").told[0]


@needs("card", "feedback")
def test_two_installs_judge_once(host):
    host.plainly("install", host.host, "--project")
    host.trust_project()
    assert host.turn("Tell me.", FAULTY_REPLY).told[0].count(CARD) == 1
    assert host.decisions() == {"reply": 1}


@needs("write")
def test_uninstall_removes_the_gates(host):
    host.plainly("install", host.host)
    host.plainly("uninstall", host.host)
    turn = host.turn("Write it.", Writes("a.md", FAULTY), "Done.")
    assert host.file("a.md") == FAULTY
    assert CARD not in turn.told[-1]
