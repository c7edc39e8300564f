"""A lint with a memo gives the findings of a lint with none."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.oracle import engine
from plainly.oracle.memo import Memo
from plainly.oracle.rules import bundled_rules
from tests.support.command import ROOT
from tests.support.words import settings_of

PAGE = (ROOT / "examples/runbook.md").read_text() + "\n\n".join(rule.bad for rule in list(bundled_rules())[::4])
FRAGMENTS = [
    "",
    " ",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "# ",
    "```\n",
    "`",
    "**",
    "[",
    "]: a\n",
    "<!--",
    "<table>",
    ". ",
    "; it",
]
FRAGMENTS += [" doesn't", " if it stops", "<!-- plainly-disable semicolon -->\n", "\n## Changed\n", " &amp", " simply"]
edits = st.tuples(st.floats(0, 1), st.integers(0, 30), st.sampled_from(FRAGMENTS))


def with_memo(memo, text, settings):
    with memo.in_use():
        return engine.examine(text, "a.md", settings).findings


@pytest.mark.parametrize("profile", ["docs", "plain"])
@given(st.lists(edits, min_size=1, max_size=3))
def test_after_any_edits(profile, changes):
    settings, memo, text = settings_of(profile=profile, words={"terms": {"job": "task"}}), Memo(), PAGE
    with_memo(memo, text, settings)
    for share, deleted, added in changes:
        start = int(share * len(text))
        text = text[:start] + added + text[start + deleted :]
        assert with_memo(memo, text, settings) == engine.examine(text, "a.md", settings).findings


def test_a_far_heading_can_end_the_silence_of_a_rule():
    rest = (
        "\n\n"
        + "The job runs each day. " * 5
        + "\n\nIt is fast. " * 20
        + "\n\n- Restart the job if the queue is full.\n"
    )
    memo, settings = Memo(), settings_of(select=["trailing-condition"])
    assert [len(with_memo(memo, f"\n## {title}{rest}", settings)) for title in ("Changed", "Steps")] == [0, 1]


def test_only_the_edited_paragraph_and_those_with_findings_are_read_again(monkeypatch):
    page = "".join(f"Job {number} is gone for good. {'The queue has room. ' * 6}\n\n" for number in range(20))
    page += "The file was deleted by the job.\n"
    memo, settings, parsed = Memo(), settings_of(select=["passive-voice"]), []
    with_memo(memo, page, settings)
    monkeypatch.setattr(engine, "parse_ahead", parsed.extend)
    with_memo(memo, page.replace("Job 9 ", "Job 99 "), settings)
    near_the_edit = ["Job 8 is gone for good.", "Job 99 is gone for good."]
    assert parsed == [*near_the_edit, "The file was deleted by the job."]


def test_it_keeps_only_what_the_last_lint_used():
    memo = Memo()
    for key in ("old", "new"):
        with memo.in_use():
            memo.put(key, 1)
    with memo.in_use():
        assert (memo.get("old"), memo.get("new")) == (None, 1)
