import json
import shlex
import sys

import pytest
from click.testing import CliRunner

from evals.guard.__main__ import command
from plainly.errors import PlainlyError

SOURCE = "Wait 30 minutes."
PAIRS = [
    {"id": "kept", "source": SOURCE, "rewrite": "Wait for 30 minutes.", "faithful": True},
    {"id": "refused", "source": SOURCE, "rewrite": "Wait 5 minutes.", "faithful": True},
    {"id": "caught", "source": SOURCE, "rewrite": "Wait 20 minutes.", "faithful": False, "fault": "number"},
    {"id": "missed", "source": SOURCE, "rewrite": SOURCE, "faithful": False, "fault": "swap"},
    {"id": "no-kind", "source": SOURCE, "rewrite": "Wait.", "faithful": False},
]


def run(project, pairs, *options):
    (project / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    arguments = ["--data", "pairs.jsonl", "--results", "out", *options]
    return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout


def test_the_report_counts_the_refusals_of_each_kind(project):
    report = run(project, PAIRS)
    rows = [[cell.strip() for cell in line.split("|")[1:4]] for line in report.splitlines()[2:7]]
    assert rows == [
        ["other", "1", "1"],
        ["number", "1", "1"],
        ["swap", "1", "0"],
        ["all broken rewrites", "3", "2"],
        ["faithful rewrites", "2", "1"],
    ]
    assert SOURCE not in report
    assert (project / "out/pairs.md").read_text() == report
    assert {path.name for path in (project / "out").iterdir()} == {"pairs.jsonl", "pairs.md", "pairs.svg"}


def test_faults_shows_only_the_wrong_verdicts(project):
    report = run(project, PAIRS, "--faults")
    assert '\nrefused refused: The rewrite lost "30 minutes".' in report
    assert "\nmissed missed: swap" in report
    assert report.count(f"  {SOURCE!r}") == 3


def test_a_file_with_only_faithful_pairs_gets_a_report(project):
    assert "faithful rewrites" in run(project, PAIRS[:1])


def test_two_pairs_with_one_id_are_refused(project):
    with pytest.raises(PlainlyError, match="its own id"):
        run(project, PAIRS[:1] * 2)


def test_flags_send_the_pairs_through_the_command_with_the_same_verdicts(project):
    rows = run(project, PAIRS).splitlines()[:7]
    report = run(project, PAIRS, "--judge-name", "no judge", "--", "--no-review")
    assert report.splitlines()[:7] == rows
    assert ", with no judge." in report


def test_a_pair_with_no_verdict_of_the_judge_gives_no_figure(project):
    silent = shlex.join([sys.executable, "-c", "print('No verdict.')"])
    with pytest.raises(PlainlyError, match="got no verdict"):
        run(project, PAIRS[:1], "--judge-name", "silent", "--", "--review", "--writer-command", silent)
