import json
import re

import pytest
from click.testing import CliRunner

from evals.reading.__main__ import command
from evals.reading.pairs import pairs_of
from evals.reading.scores import report
from evals.reading.sheets import deal, write_sheets
from plainly import PlainlyError
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.reviews import is_review, review
from tests.support.scripted_api import ScriptedApi

PAGE = "One isn't\nhere.\n\nTwo stays.\n\n- Three isn't.\n- Four isn't.\n"


@pytest.fixture
def pairs(tmp_path):
    for name, text in {"old": PAGE, "left": PAGE.replace("n't", " not"), "right": PAGE.replace("isn't", "is")}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.md").write_text(text)
    return [pair for arm in ("left", "right") for pair in pairs_of(tmp_path / "old", arm, tmp_path / arm)]


def test_a_pair_holds_whole_paragraphs(pairs):
    assert [(pair.original, pair.edit) for pair in pairs if pair.arm == "left"] == [
        ("One isn't\nhere.", "One is not\nhere."),
        ("- Three isn't.", "- Three is not."),
        ("- Four isn't.", "- Four is not."),
    ]


def test_no_reader_sees_an_arm_or_two_edits_of_a_passage(pairs, tmp_path):
    write_sheets(deal(pairs, 2, {}), tmp_path / "out")
    for reader in (1, 2):
        sheet = (tmp_path / f"out/sheet-{reader}.txt").read_text()
        assert sheet.count("One isn't") == sheet.count("Three isn't") == 1
        assert "left" not in sheet
        assert "right" not in sheet


def test_the_report_counts_each_arm_and_needs_each_answer(pairs, tmp_path):
    dealt = deal(pairs, 2, {"right": 1})
    write_sheets(dealt, tmp_path)
    with pytest.raises(PlainlyError, match="4 edits have no answer"):
        report(tmp_path)
    answers = [
        {"id": entry.id, "meaning": "same" if entry.arm == "left" else "changed", "quality": "equal", "merge": False}
        for entry, _ in dealt
    ]
    (tmp_path / "answers-1.jsonl").write_text("\n".join(map(json.dumps, answers)))
    left, right = (row.split(" | ") for row in report(tmp_path).split("\n")[4:6])
    assert (left[1], left[4][:7], right[1], right[4][:9]) == ("3", "0: 0.0%", "1", "1: 100.0%")


def model(request):
    if "===== id" in request.user:
        edits = re.findall(r"===== id (\d+),.*?--- edit\n(.*?)\n", request.user, re.DOTALL)
        labels = [
            {"id": int(number), "meaning": "same", "quality": "worse" if "!" in edit else "better", "merge": True}
            for number, edit in edits
        ]
        return "```\n" + "\n".join(map(json.dumps, labels)) + "\n```"
    if is_review(request.user):
        return review(request.user)
    if "<document" in request.user:
        return "<rewrite>The log is full! The job fails.\n\nIt is over!</rewrite>"
    return tagged({key: split_semicolons(text) for key, text in passages_in(request.user).items()})


@pytest.mark.parametrize("reader_is_silent", [False, True])
def test_the_four_steps_give_the_figures_of_each_arm(project, reader_is_silent):
    def step(*arguments):
        result = CliRunner().invoke(command, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    (project / "pages/guides").mkdir(parents=True)
    (project / "pages/guides/a.md").write_text("The log is full; the job fails.\n\nIt ends.\n")
    with ScriptedApi(model) as api:
        writer = ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted"]
        for arm in ("plainly", "prompt"):
            step("edit", "pages", "--arm", arm, "--out", arm, *writer)
        assert sum(is_review(request.user) for request in api.requests) == 1
        step("deal", "pages", "--arm", "plainly", "plainly", "--arm", "prompt", "prompt", "--out", "sheets")
        if reader_is_silent:
            api.play(lambda request: "They are all fine.")
            with pytest.raises(PlainlyError, match="has no label"):
                step("read", "--results", "sheets", *writer)
            api.play(model)
        step("read", "--results", "sheets", *writer)
    figures = step("report", "--results", "sheets")
    assert re.search(r"\| plainly \| 1 \| 1: 100.*\n\| prompt \| 2 \| 0: 0.0% \(.*?\) \| 2: 100", figures)
    assert "| plainly | guides | 2 of 9: 22.2% | 1 | 0 |" in figures
    assert re.search(r"\| prompt \| scripted \| \S+ \| [1-9]", figures)
