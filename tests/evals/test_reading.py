import json

import pytest

from evals.reading.pairs import pairs_of
from evals.reading.scores import report
from evals.reading.sheets import deal, write_sheets
from plainly import PlainlyError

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
