import json
import shutil
import subprocess
from pathlib import Path

import pytest

import plainly
from evals.common import DATA
from evals.common.records import read_records
from evals.common.store import ResultStore
from evals.oracle.accuracy import GRAMMAR, LEXICAL, Row, Tally, score
from evals.oracle.changes import compare


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_each_row_counts_as_right_wrong_or_missed_unless_it_is_unsure(tmp_path):
    data = write_rows(
        tmp_path / "some.jsonl",
        {"id": "a", "text": "It runs; it stops.", "rules": ["semicolon"]},
        {"id": "b", "text": "It reads; it writes.", "rules": []},
        {"id": "c", "text": "It waits.", "rules": ["semicolon"]},
        {"id": "d", "text": "It sleeps; it wakes.", "rules": [], "unsure": ["semicolon"]},
        {"id": "e", "text": "It can't wait.", "rules": []},
    )
    report = score(data, ["semicolon"], tmp_path / "out", show_faults=True)
    assert "| semicolon | 1 | 1 | 1 | 0.500 (0.095 to 0.905) | 0.500 (0.095 to 0.905) |" in report
    assert report.endswith("wrong semicolon in b: It reads; it writes.\nmissed semicolon in c: It waits.")
    assert ResultStore(tmp_path / "out/some.jsonl", Tally).results == {"semicolon": Tally(["a"], ["b"], ["c"])}
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["some.jsonl", "some.md", "some.svg"]


def test_the_results_never_replace_the_data(tmp_path):
    data = write_rows(tmp_path / "some.jsonl", {"id": "a", "text": "It runs.", "rules": []})
    with pytest.raises(plainly.PlainlyError, match="another folder"):
        score(data, ["semicolon"], tmp_path, show_faults=False)
    assert read_records(data, Row) == [Row("a", "It runs.", [])]


def test_a_misspelled_label_is_an_error(tmp_path):
    data = write_rows(tmp_path / "some.jsonl", {"id": "a", "text": "It runs.", "rules": ["semi-colon"]})
    with pytest.raises(plainly.PlainlyError, match='no rule "semi-colon"'):
        score(data, ["semicolon"], tmp_path / "out", show_faults=False)


def test_the_corpus_has_each_rule_and_distinct_rows():
    rows = read_records(DATA / "sentences.jsonl", Row)
    assert {rule for row in rows for rule in row.rules} == {*GRAMMAR, *LEXICAL}
    assert len({row.id for row in rows}) == len({row.text for row in rows}) == len(rows)


def test_a_change_to_a_rule_shows_as_added_and_removed_findings(tmp_path):
    checkout, documents = tmp_path / "checkout", tmp_path / "documents"
    shutil.copytree(Path(plainly.__file__).parent, checkout / "src/plainly", ignore=shutil.ignore_patterns("*.pyc"))
    for arguments in (["init"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-mx"]):
        subprocess.run(["git", *arguments], cwd=checkout, check=True, capture_output=True)
    rule = checkout / "src/plainly/oracle/rules/semicolon.py"
    rule.write_text(rule.read_text().replace("(?P<mark>;)", "(?P<mark>,)"))
    documents.mkdir()
    (documents / "a.md").write_text("Red, green; blue.\n")

    assert compare(documents, checkout, "HEAD", ["semicolon"]).split("\n") == [
        "+ a.md:1:4 semicolon [,] Red, green; blue.",
        "- a.md:1:11 semicolon [;] Red, green; blue.",
        "",
        "| Rule | At HEAD | Added | Removed |",
        "| --- | --- | --- | --- |",
        "| semicolon | 1 | 1 | 1 |",
    ]
    with pytest.raises(plainly.PlainlyError, match="no-such-branch"):
        compare(documents, checkout, "no-such-branch", [])
