import json
import subprocess
from statistics import fmean
from xml.etree import ElementTree

import msgspec
import pytest

from evals.common.charts import bar_chart
from evals.common.intervals import NO_DATA, bootstrap, ratio, wilson
from evals.common.records import read_records
from evals.common.store import ResultStore, current_commit
from evals.common.tables import markdown_table
from plainly.errors import PlainlyError


class Score(msgspec.Struct):
    points: int


@pytest.mark.parametrize(
    ("hits", "total", "shown"),
    [(8, 10, "0.800 (0.490 to 0.943)"), (0, 20, "0.000 (0.000 to 0.161)"), (0, 0, "no data")],
)
def test_wilson_interval(hits, total, shown):
    assert wilson(hits, total).show(".3f") == shown


def test_bootstrap_of_a_mean_is_near_the_normal_interval_and_repeats():
    estimate = bootstrap(range(100), fmean)
    assert estimate == pytest.approx((49.5, 43.8, 55.2), abs=0.6)
    assert estimate == bootstrap(range(100), fmean)


def test_ratio_weighs_documents_by_size_and_survives_empty_ones():
    assert ratio([(1, 10), (1, 90), (0, 0)]).value == 0.02
    assert ratio([(0, 0)]).show() == "no data"


def test_store_resumes_and_records_the_model_and_the_commit(tmp_path):
    path = tmp_path / "new" / "scores.jsonl"
    ResultStore(path, Score, "m", {"arms": ("a",)}).add("one", Score(1))
    again = ResultStore(path, Score, "m", {"arms": ("a",)})
    assert "one" in again
    again.add("two", Score(2))
    assert ResultStore(path, Score).results == {"one": Score(1), "two": Score(2)}
    line = json.loads(path.read_text().splitlines()[0])
    assert ResultStore(path, Score).origin == f"Model: m. Commit: {line['commit']}."


@pytest.mark.parametrize(("model", "setup"), [("other", {}), ("m", {"attempts": 2})])
def test_store_keeps_two_experiments_apart(tmp_path, model, setup):
    ResultStore(tmp_path / "a.jsonl", Score, "m").add("one", Score(1))
    with pytest.raises(PlainlyError, match="Choose another place"):
        ResultStore(tmp_path / "a.jsonl", Score, model, setup)


def test_store_names_a_newer_format(tmp_path):
    path = tmp_path / "a.jsonl"
    ResultStore(path, Score, "m").add("one", Score(1))
    path.write_text(path.read_text().replace('"format":1', '"format":2'))
    with pytest.raises(PlainlyError, match="newer version"):
        ResultStore(path, Score)


def test_records_as_people_save_them(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_bytes(b'\xef\xbb\xbf{"points": 1}\r\n\r\n{"points": 2}')
    assert read_records(path, Score) == [Score(1), Score(2)]
    path.write_text('{"points": 1}\n{"points": "many"}\n')
    with pytest.raises(PlainlyError, match=r"a\.jsonl:2: "):
        read_records(path, Score)


def test_a_cell_cannot_break_its_table():
    assert markdown_table(["a", "b"], [["x|y\nz", 1]]) == "| a | b |\n| --- | --- |\n| x\\|y z | 1 |"


def test_chart_is_svg_with_its_labels_as_text(tmp_path):
    bar_chart(tmp_path / "a.svg", "Title", {"one": {"<$a$>": wilson(1, 2), "b": NO_DATA}, "two": {"b": wilson(1, 3)}})
    texts = {element.text for element in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert {"Title", "<$a$>", "b", "one", "two"} <= texts


@pytest.mark.parametrize(("changed", "is_dirty"), [("evals/results/a.jsonl", False), ("a.py", True)])
def test_new_results_do_not_mark_the_commit_as_dirty(tmp_path, changed, is_dirty):
    (tmp_path / "evals/results").mkdir(parents=True)
    (tmp_path / changed).write_text("old")
    for arguments in (["init"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-mx"]):
        subprocess.run(["git", *arguments], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / changed).write_text("new")
    assert current_commit(tmp_path / "evals").endswith("-dirty") == is_dirty
