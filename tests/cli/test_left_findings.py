"""What the user sees of the findings that a writer left, and how they accept them."""

import json

import pytest

from tests.support.command import plainly
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.scripted_api import ScriptedApi

WHY = "A rule of a convention or a policy."
TEXT = "Names should be short; the tool doesn't cut them.\n\nKeys should be unique.\n"
REPAIRED = "Names should be short. The tool does not cut them.\n\nKeys should be unique.\n"


def answer(request):
    passages = passages_in(request.user)
    leaves = [f'<leave id="{key}" words="should">{WHY}</leave>' for key, text in passages.items() if "should" in text]
    return tagged({key: split_semicolons(text) for key, text in passages.items()}) + "".join(leaves)


@pytest.fixture
def page(project):
    (project / "page.md").write_text(TEXT)
    return project / "page.md"


@pytest.fixture
def api():
    with ScriptedApi(answer) as server:
        yield server


@pytest.fixture
def rewrite(api, page):
    writer = ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted", "--no-review"]
    return lambda *arguments: plainly("rewrite", "page.md", *writer, *arguments)


def test_the_summary_groups_them_by_reason_and_shows_the_safe_fixes(api, project, rewrite):
    outcome = rewrite("--report", "report.html")
    assert (outcome.code, len(api.requests)) == (1, 1)
    assert f'left 2 findings:\n  {WHY}\n    page.md:1, 3: "should" (banned-modal)\n' in outcome.err
    assert "write the result and run `plainly baseline --left`" in outcome.err
    assert """Safe fixes, with no model: "doesn't" to "does not".""" in outcome.err
    assert "For a person" not in outcome.err
    assert WHY in (project / "report.html").read_text()


def test_json_has_them_and_the_safe_fixes(rewrite):
    result = rewrite("--format", "json").json
    (file,) = result["files"]
    assert file["left"][1] == {"id": "p2", "line": 3, "rule": "banned-modal", "words": "should", "why": WHY}
    assert file["safe_fixes"] == [{"line": 1, "old": "doesn't", "new": "does not"}]
    assert (file["clean"], result["summary"]["left"], result["summary"]["errors"]) == (False, 2, 2)


def test_the_baseline_accepts_them_and_no_other_finding(page, project, rewrite):
    (project / "old.md").write_text("It would stop.\n")
    plainly("baseline", "old.md")
    page.write_text(f"{TEXT}\nThe job would stop.\n")
    rewrite()
    assert "no left finding" in plainly("baseline", "--left").err
    rewrite("--write")
    assert plainly("baseline", "--left").code == 0
    assert [(one["path"], one["words"]) for one in plainly("lint", "--json").json["findings"]] == [("page.md", "would")]


def test_a_later_run_asks_about_them_only_with_fresh(api, page, rewrite):
    rewrite("--write")
    again = rewrite("--write")
    assert (again.code, WHY in again.err, len(api.requests), page.read_text()) == (1, True, 1, REPAIRED)
    rewrite("--fresh")
    assert len(api.requests) == 2


def test_an_agent_leaves_them_in_referee_mode(page):
    plainly("start", "page.md")
    leave = [{"id": key, "words": "should", "why": WHY} for key in ("p1", "p2")]
    packet = plainly("record", stdin=json.dumps({"leave": leave})).json
    assert [[one["rule"] for one in passage["findings"]] for passage in packet["passages"]] == [["semicolon"]]

    outcome = plainly("record", stdin=json.dumps({"passages": {"p1": REPAIRED.partition("\n")[0]}}))
    assert (outcome.code, outcome.json["phase"], outcome.json["clean"]) == (1, "exhausted", False)
    assert [{key: one[key] for key in ("id", "words", "why")} for one in outcome.json["left"]] == leave
    plainly("session", "apply")
    plainly("baseline", "--left")
    assert (page.read_text(), plainly("lint").code) == (REPAIRED, 0)


@pytest.mark.parametrize("entry", [{"id": "p1", "words": "should"}, {"id": "p1", "words": "should", "why": " "}, "p1"])
def test_a_leave_that_is_not_whole_uses_no_attempt(page, entry):
    plainly("start", "page.md")
    outcome = plainly("record", stdin=json.dumps({"passages": {}, "leave": [entry]}))
    assert (outcome.code, plainly("session", "show").json["attempt"]) == (2, 0)


def test_an_accepted_word_does_not_excuse_another_short_sentence(page):
    page.write_text("Merges should be small.\n")
    plainly("baseline")
    page.write_text("Passwords should be long.\n")
    assert plainly("lint").code == 1
    page.write_text("Merges should be very small.\n")
    assert plainly("lint").code == 0
