"""What follows a denial or a repair: the same call again, the cap, and an edit of the repaired text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.gates.events import FailedEdit, FileEdit, Prompt, Replacement, Shell, Write
from plainly.gates.verdict import Verdict
from tests.support.gate_texts import CLEAN, FAULTY, FIXABLE, FIXED, OTHER_FAULTY


@pytest.fixture
def page(project):
    return project / "a.md"


def edit(page, old, new):
    return FileEdit(page, (Replacement(old, new),))


def test_same_call_passes_with_one_line_also_in_the_next_turn(gates, page):
    write = Write(page, FIXABLE + FAULTY)
    assert len([line for line in gates(write).denial.splitlines() if "again" in line]) == 1
    gates(Prompt())
    line = """plainly: the agent sent a.md again unchanged, so it passed with "Don't" (contraction), ";" (semicolon)."""
    assert gates(write) == Verdict(notice=line)


def test_changed_call_and_other_session_get_no_pass(gates, page):
    gates(Write(page, FAULTY + OTHER_FAULTY))
    assert gates(Write(page, FAULTY + CLEAN)).denial
    assert gates(Write(page, FAULTY + CLEAN), session="two").denial


def test_same_edit_passes_after_other_edits_of_its_file(gates, page):
    page.write_text("One.\n\nTwo.\n")
    assert gates(edit(page, "One.", FAULTY)).denial
    page.write_text("One.\n\nThree.\n")
    assert not gates(edit(page, "One.", FAULTY)).denial


def test_edit_that_undoes_a_repair_passes_but_a_new_version_of_the_file_is_repaired(gates, page):
    page.write_text(gates(Write(page, FIXABLE)).repaired.text)
    assert gates(Write(page, FIXABLE + CLEAN)).repaired.text == FIXED + CLEAN
    verdict = gates(edit(page, "Do not", "Don't"))
    assert (verdict.repaired, "again unchanged" in verdict.notice) == (None, True)


def test_words_that_the_model_stood_by_pass_in_a_later_message(gates, project):
    create = Shell(f"gh pr create -b '{FAULTY}'", project)
    assert [bool(gates(create).denial) for _ in range(2)] == [True, False]
    assert gates(Shell(f"gh pr edit -b '{FAULTY}\nMore.'", project)) == Verdict()


def test_strict_asks_where_it_can_and_asks_again(gates, page):
    gates.configure('gates.mode = "strict"')
    verdicts = [gates(Write(page, FAULTY), can_ask=True) for _ in range(3)]
    assert [(bool(one.denial), bool(one.consent), one.notice) for one in verdicts[1:]] == [(False, True, "")] * 2
    assert "again unchanged" in gates(Write(page, FAULTY)).notice


def test_with_the_setting_off_only_the_cap_lets_a_call_pass(gates, page):
    gates.configure("gates.pass-resent = false")
    verdicts = [gates(Write(page, FIXABLE + FAULTY)) for _ in range(5)]
    assert [bool(verdict.denial) for verdict in verdicts] == [True, True, True, False, True]
    assert "unchanged" not in verdicts[0].denial
    assert "a.md passed after 3 denials" in verdicts[3].notice
    assert verdicts[3].repaired.text == FIXED + FAULTY


def test_denials_count_by_file_and_session_and_only_in_a_row(gates, project, page):
    gates.configure("[gates]\nmax-denials = 1\npass-resent = false")
    assert gates(Write(page, FAULTY)).denial
    assert gates(Write(project / "b.md", FAULTY)).denial
    assert gates(Write(page, FAULTY), session="two").denial
    assert not gates(Write(page, CLEAN)).denial
    assert gates(Write(page, FAULTY)).denial


def test_drafts_of_one_message_reach_the_cap(gates, project):
    drafts = [
        f"git commit -m 'Warm the cache' -m 'It is warm; it starts {how}.'" for how in ("fast", "now", "soon", "up")
    ]
    assert [bool(gates(Shell(draft, project)).denial) for draft in drafts] == [True, True, True, False]


SENT = """\
# Start

It doesn't start, and it won't stop. This is **really** slow, also on a disk that the server fills
each day. We can't tell why it doesn't end, and we don't know when the next one starts for the users.

> ```
> it doesn't matter
> ```

- Don't wait.
"""


@pytest.fixture
def repaired(gates, page):
    page.write_text(gates(Write(page, SENT)).repaired.text)
    return page.read_text()


@pytest.mark.parametrize(
    ("old", "now"),
    {
        "It doesn't start": "It does not start",
        "doesn't start, and it will not": "does not start, and it will not",
        "is **really**": "is really",
        "**really** slow": "really slow",
        "\n- Don't wait.\n": "\n- Do not wait.\n",
    }.items(),
)
def test_old_text_with_the_words_of_the_model_fits_the_repaired_file(gates, page, repaired, old, now):
    assert gates(edit(page, old, "Gone")).repaired == edit(page, now, "Gone")
    assert gates(FailedEdit(edit(page, old, "Gone"))).repaired == edit(page, now, "Gone")


@pytest.mark.parametrize("old", ["it doesn't matter", "It does not start", "It doesn't run", "won't stop.\n\nNo", " "])
def test_old_text_that_fits_or_that_never_was_there_stays(gates, page, repaired, old):
    assert gates(FailedEdit(edit(page, old, "Gone"))) == Verdict()


@given(st.integers(0, len(SENT.split(" ")) - 4), st.integers(4, 60))
def test_each_run_of_sent_words_fits(gates, page, repaired, start, length):
    call = edit(page, " ".join(SENT.split(" ")[start : start + length]), "Gone")
    assert (gates(FailedEdit(call)).repaired or call).replacements[0].old in repaired
