"""`fix` and `rewrite` with `--format rdjson`."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.command import plainly
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.repository import OLD, PLAIN, commit, git, merge_pull_request, save
from tests.support.review_comments import accept, diagnostics, lines_of, rendered
from tests.support.reviews import is_review, review
from tests.support.scripted_api import Failure, ScriptedApi

pytestmark = pytest.mark.usefixtures("project")

CLOSER = "Let me know if you have any questions."
# Each line is 80 wide, so one more letter in the first line moves a word in each.
FULL_LINE = "The green lamp on the left side of the panel tells you that the valve is all set\n"
WRAPPED = f"The pump doesn't start until the tank is full and the valve on the pipe is open.\n{FULL_LINE * 5}now."
BLOCKS = [
    "Größe 𐐀 isn't set, and it doesn't matter.",
    "One line stays.\nThe pump isn't on.\nAnother stays.",
    "- The valve isn't open.\n- The tank isn't full.",
    "> It **very** seldom stops.",
    "```sh\ndon't\n```",
    "# Title",
    WRAPPED,
    CLOSER,
]


def suggested(*arguments):
    return diagnostics(plainly(*arguments, "--format", "rdjson").json)


def words(text):
    return re.findall(r"\w+", text)


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(["", "\n", "\n\n"]),
)
def test_the_suggestions_add_up_to_the_text_of_fix(blocks, line_end, start, end):
    save({"a.md": (text := (start + "\n\n".join(blocks) + end).replace("\n", line_end))})
    assert accept(text, suggested("fix", "a.md")) == plainly("fix", "a.md", "--format", "json").json["files"][0]["text"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_deleted_paragraph_goes_with_its_empty_line(line_end, end):
    save({"a.md": (text := f"{PLAIN}\n{CLOSER}{end}".replace("\n", line_end))})
    fixed = plainly("fix", "--format", "json").json["files"][0]["text"]
    assert CLOSER not in fixed
    assert accept(text, suggested("fix")) == fixed


def test_each_suggestion_is_whole_and_has_only_the_lines_that_change():
    save({"a.md": (text := f"{BLOCKS[1]}\n\n{WRAPPED}\n")})
    one_line, wrapped = suggested("fix")
    assert (lines_of(one_line), one_line["severity"]) == ((2, 2), "INFO")
    assert one_line["message"] == 'This fix repairs:\n\n- `contraction`: Replace "isn\'t" with "is not".'
    assert lines_of(wrapped)[0] == 5 < lines_of(wrapped)[1]
    assert words(accept(text, [wrapped])) == words(text.replace("doesn't", "does not"))


def test_two_blocks_on_one_line_give_one_suggestion():
    save({"a.html": "<p>It isn't on.</p><p>It doesn't run.</p>\n"})
    (both,) = suggested("fix")
    assert both["suggestions"][0]["text"] == "<p>It is not on.</p><p>It does not run.</p>"
    assert both["message"].count("`contraction`") == 2


def test_an_unsafe_fix_asks_for_a_check():
    save({"a.md": OLD})
    (change,) = suggested("fix", "--unsafe")
    assert (change["severity"], "no guard checks them" in change["message"]) == ("WARNING", True)


def test_a_change_that_leaves_the_diff_is_a_comment_with_the_new_text(monkeypatch):
    git("init")
    commit({"docs/a.md": WRAPPED.replace("doesn't", "can not") + "\n"})
    save({"docs/a.md": WRAPPED + "\n"})
    monkeypatch.chdir("docs")
    (whole,) = suggested("fix")
    assert lines_of(whole)[1] > 4
    done = plainly("fix", "--diff", "HEAD", "--format", "rdjson")
    (comment,) = diagnostics(done.json)
    assert ("suggestions" in comment, comment["location"]["path"], lines_of(comment)) == (False, "docs/a.md", (1, 1))
    assert "outside the diff" in comment["message"]
    assert f"```\n{whole['suggestions'][0]['text']}\n```" in comment["message"]
    assert "A review cannot apply 1 change." in done.err


@pytest.mark.parametrize("middle", ["\n  ```\nAsk @team.\n", "\r"], ids=["fence", "lone CR"])
def test_a_text_that_would_break_a_suggestion_is_a_comment(middle):
    save({"a.html": f"<p>It isn't on.{middle}It doesn't run.</p>\n"})
    (comment,) = suggested("fix")
    kinds, prose, _ = rendered(comment["message"])
    assert ("suggestions" in comment, "fence" in kinds, "@team" in prose) == (False, True, False)


def test_lines_that_the_base_branch_changed_get_no_suggestion(monkeypatch, home):
    git("init")
    page = "The pump is on.\nIt is red.\nIt is big.\nIt is old.\nThe tank is full.\n"
    event = merge_pull_request(
        {"a.md": page},
        {"a.md": page.replace(" is on", " isn't on").replace("is full", "isn't full")},
        {"a.md": page.replace("big", "small")},
    )
    (home / "event.json").write_text(json.dumps(event))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(home / "event.json"))
    (comment,) = suggested("fix", "--diff", "HEAD^")
    assert ("suggestions" in comment, "the base branch changed" in comment["message"]) == (False, True)


PAGE = f"# Locks\r\n\r\nThe worker doesn't wait.\r\n\r\n{OLD.strip()}\r\n\r\nTwo jobs of @team may not overlap."


def rewrite(*options, reviewer=review):
    def answer(request):
        passages = passages_in(request.user).items()
        edited = {key: split_semicolons(text).replace("may", "must") for key, text in passages}
        return reviewer(request.user) if is_review(request.user) else tagged(edited)

    with ScriptedApi(answer) as api:
        return plainly("rewrite", "--writer", "openai", "--writer-url", api.openai_url, "--model", "m", *options)


def test_the_comment_on_a_rewrite_says_what_it_repairs_and_what_to_check():
    save({"a.md": PAGE})
    done = rewrite("--format", "rdjson")
    fix, split, stronger = diagnostics(done.json)
    assert (done.code, "preview" in done.err) == (0, False)
    assert accept(PAGE, [fix, split, stronger]) == rewrite("--format", "json").json["files"][0]["text"] != PAGE
    assert fix["message"].startswith("This fix repairs:\n\n- `contraction`")
    assert split["message"].startswith("This rewrite repairs:\n\n- `semicolon`")
    assert [one["severity"] for one in (fix, split, stronger)] == ["INFO", "INFO", "WARNING"]
    _, prose, shown = rendered(stronger["message"])
    assert ("A change of strength" in prose, "@team" in shown, "@team" in prose) == (True, True, False)


def test_the_comment_names_the_findings_that_stay_with_the_reason_of_the_writer():
    save({"a.md": "The worker doesn't wait; jobs should stop.\n"})
    with ScriptedApi(['<leave id="p1" words="should">Advice of @team.</leave>']) as api:
        writer = ("--writer", "openai", "--writer-url", api.openai_url, "--model", "m", "--max-attempts", "1")
        (comment,) = suggested("rewrite", *writer)
    assert comment["message"].endswith(
        "These findings stay:\n\n- `banned-modal`, which the writer left: Advice of `@team`.\n- `semicolon`"
    )


@pytest.mark.parametrize("option", ["--review", "--no-review"])
def test_a_missing_review_is_in_the_comment_and_its_cause_is_not(option):
    save({"a.md": PAGE})
    done = rewrite("--format", "rdjson", option, reviewer=lambda _: Failure(400, "private words"))
    assert ["had no review" in one["message"] for one in diagnostics(done.json)] == [False, True, True]
    assert "private words" not in done.out


@pytest.mark.parametrize("option", ["--dry-run", "--interactive"])
def test_options_with_no_result_for_a_review_are_refused(option):
    done = plainly("rewrite", "--format", "rdjson", option)
    assert (done.code, done.out, option in done.err) == (2, "", True)
