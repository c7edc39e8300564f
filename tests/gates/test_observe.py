import json

import pytest

from plainly.gates.events import Shell, Stop, Write
from tests.support.command import plainly
from tests.support.gate_texts import CLEAN, FAULTY, FAULTY_REPLY, FIXABLE


@pytest.fixture
def folder(home):
    return home / ".local/state/plainly/observations"


def stats():
    return plainly("observe", "stats", "--format", "json").json


def test_default_record_is_private_and_has_no_text(gates, project, folder):
    gates(Write(project / "secret-name.md", FAULTY))
    (file,) = folder.iterdir()
    record = json.loads(file.read_text())
    del record["id"], record["time"]
    assert record == {
        "version": 1,
        "host": "test",
        "mode": "on",
        "gate": "write",
        "outcome": "blocked",
        "words": 8,
        "findings": [{"rule": "semicolon", "severity": "error"}],
    }
    assert (file.stat().st_mode & 0o777, folder.stat().st_mode & 0o777) == (0o600, 0o700)
    assert "gates.observe snippets" in plainly("observe", "review").out


def test_off_records_nothing(gates, project, folder):
    plainly("config", "set", "--user", "gates.observe", "off")
    gates(Write(project / "a.md", FAULTY))
    assert not folder.exists()
    assert "recorded no decision" in plainly("observe", "stats").out


def test_stats_and_review(gates, project):
    plainly("config", "set", "--user", "gates.observe", "snippets")
    for text in (FAULTY, CLEAN, FIXABLE):
        gates(Write(project / "a.md", text))
    gates(Shell("git commit -m Go", project))
    gates(Stop(FAULTY_REPLY))

    review = plainly("observe", "review", "--rule", "semicolon", stdin="what\nf\nt\n")
    assert review.out.count(FAULTY.strip()) == 1
    assert "Marked 2." in review.out
    assert "semicolon" not in plainly("observe", "review").out

    figures = stats()
    assert (figures["decisions"], figures["block_rate"]) == (5, 0.2)
    outcomes = {"passed": 1, "warned": 0, "repaired": 1, "blocked": 1, "capped": 0, "resent": 0}
    assert figures["gates"][-1]["outcomes"] == outcomes
    assert figures["rules"] == [
        {"rule": "semicolon", "findings": 3, "share": 0.75, "reviewed": 2, "false_positive_rate": 0.5},
        {"rule": "contraction", "findings": 1, "share": 0.25, "reviewed": 0, "false_positive_rate": None},
    ]
    rows = [line.split() for line in plainly("observe", "stats", "--days", "1").out.splitlines()]
    assert ["semicolon", "3", "75%", "2", "50%"] in rows


def test_cut_line_is_skipped_and_newer_line_is_named(gates, project, folder):
    gates(Write(project / "a.md", CLEAN))
    (folder / "decisions-2000-01.jsonl").write_text('{"version": 1, "id')
    assert stats()["decisions"] == 1
    (folder / "decisions-2000-01.jsonl").write_text('{"version": 2}\n')
    outcome = plainly("observe", "stats")
    assert outcome.code == 2
    assert "a newer plainly" in outcome.err


def test_only_twelve_months_stay(gates, project, folder):
    folder.mkdir(parents=True)
    for month in range(1, 13):
        (folder / f"decisions-2000-{month:02}.jsonl").touch()
    gates(Write(project / "a.md", CLEAN))
    assert len(list(folder.iterdir())) == 12
    assert not (folder / "decisions-2000-01.jsonl").exists()
