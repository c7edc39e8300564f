from pathlib import Path

import pytest

from tests.support.command import ROOT, plainly
from tests.support.repository import NEW, OLD, PLAIN, commit, found, git, save, try_git

FILE = Path(".plainly-baseline.jsonl")
OTHER = "Open the door; look at the gauge.\n"


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    save({"plainly.toml": 'select = ["semicolon", "contraction"]\n'})


def record(*arguments):
    outcome = plainly("baseline", *arguments)
    assert outcome.code == 0, outcome.err
    return outcome.err


def test_the_format():
    save({"docs/a.md": f"{OLD}\n{NEW}", "clean.md": PLAIN})
    assert "holds 2 findings in 1 file" in record()
    assert FILE.read_text().splitlines() == [
        '{"plainly-baseline":1}',
        '"docs/a.md"',
        '["docs/a.md","semicolon",";","clean the filter; then start the motor again."]',
        '["docs/a.md","semicolon",";","the pump stops; the valve stays open."]',
    ]


def test_only_new_findings_fail():
    save({"a.md": OLD})
    record()
    assert found() == []
    assert found("--no-baseline") == ["a.md:1"]
    save({"a.md": f"{NEW}\n{OLD}\n{OLD}", "b.md": OLD})
    assert found() == ["a.md:1", "a.md:5", "b.md:1"]


def test_it_covers_the_finding_of_each_rule():
    Path("plainly.toml").write_text('profile = "ste"\nfail-on = "warning"\nlimits.reply-words = 10\n')
    save(
        {
            "a.md": (ROOT / "examples/runbook.md").read_text()
            + "\n<!-- plainly-disable-next-line nothing -->\nSTRAßE; ok.\n"
        }
    )
    assert len({finding["rule"] for finding in plainly("lint", "--format", "json").json["findings"]}) > 5
    record()
    assert plainly("lint", "--format", "json").json["findings"] == []
    assert "Added 0, and removed 0." in record()


def test_moved_lines_do_not_change_it():
    save({"a.md": f"{OLD}\n{NEW}"})
    record()
    before = FILE.read_bytes()
    save({"a.md": f"# Title\n\n- {NEW}\n{PLAIN}The pump stops; the\nvalve stays open.\n".replace("\n", "\r\n")})
    assert found() == []
    record()
    assert FILE.read_bytes() == before


def test_it_follows_a_renamed_file():
    save({"a.md": f"{OLD}\n{OTHER}"})
    record()
    Path("a.md").unlink()
    save({"docs/b.md": f"{OTHER}\n{OLD.replace('valve', 'main valve')}\n{NEW}"})
    assert found() == ["docs/b.md:5"]
    record("--prune")
    assert "a.md" not in FILE.read_text()
    assert found() == ["docs/b.md:5"]


def test_a_subfolder_uses_and_records_the_whole_project(monkeypatch):
    save({"a.md": OLD, "docs/a.md": NEW})
    monkeypatch.chdir("docs")
    record()
    assert found() == found("..") == []


def test_prune_removes_and_never_adds():
    save({"a.md": f"{OLD}\n{OTHER}", "gone.md": PLAIN + OLD})
    record()
    Path("gone.md").unlink()
    save({"a.md": f"{OTHER}\n{NEW}"})
    assert "Removed 2. Left out 1 new finding" in record("--prune")
    save({"a.md": f"{OTHER}\n{NEW}\n{OLD}"})
    assert found() == ["a.md:3", "a.md:5"]


def test_a_path_or_a_rule_leaves_the_rest_alone():
    save({"a.md": OLD, "docs/a.md": OLD})
    record()
    save({"a.md": f"{OLD}\n{NEW}\nYou don't need it.\n", "docs/a.md": NEW})
    assert "Added 1, and removed 1." in record("docs")
    assert "Added 1, and removed 0." in record("--select", "contraction")
    assert [finding["line"] for finding in plainly("lint", "--format", "json").json["findings"]] == [3]


def test_a_file_that_cannot_be_read_keeps_its_entries():
    save({"a.md": OLD, "b.md": OLD})
    record()
    before = FILE.read_bytes()
    Path("a.md").write_bytes(b"caf\xe9")
    outcome = plainly("baseline", "--prune")
    assert (outcome.code, FILE.read_bytes()) == (2, before)
    assert "a.md: the file is not UTF-8" in outcome.err


@pytest.mark.parametrize("command", [("fix",), ("rewrite", "--writer", "builtin")])
def test_a_write_changes_only_new_text(command):
    save({"a.md": "You don't need a key.\n"})
    record()
    save({"a.md": "You don't need a key.\n\nThe light doesn't work.\n"})
    assert plainly(*command, "--write").code == 0
    assert Path("a.md").read_text() == "You don't need a key.\n\nThe light does not work.\n"


def merge(start, ours, theirs):
    """Each side changes some files, and records the baseline."""
    for switch, files in (((), start), (("--create", "side"), theirs), (("main",), ours)):
        if switch:
            git("switch", *switch)
        save(files)
        record()
        commit({})
    return try_git("merge", "--no-edit", "side").returncode


@pytest.mark.parametrize("ours", [PLAIN, f"{OLD}\nWait; then go.\n"], ids=["removes", "adds"])
@pytest.mark.parametrize("theirs", [PLAIN, f"{OLD}\n{NEW}"], ids=["removes", "adds"])
def test_git_merges_work_on_neighbouring_files(ours, theirs):
    assert merge({"a.md": OLD, "b.md": OLD}, {"a.md": ours}, {"b.md": theirs}) == 0
    merged = FILE.read_bytes()
    record()
    assert FILE.read_bytes() == merged


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_prune_settles_a_conflict(style):
    git("config", "merge.conflictStyle", style)
    page = "{}\n" + f"{PLAIN}\n{{}}"
    assert merge({"a.md": page.format(OLD, NEW)}, {"a.md": page.format(PLAIN, NEW)}, {"a.md": page.format(OLD, OTHER)})
    assert "`plainly baseline --prune` settles it" in plainly("lint").err
    assert "holds 1 finding in 1 file" in record("--prune")
    assert found() == []


def test_line_ends_and_a_byte_order_mark_do_not_matter():
    save({"a.md": OLD})
    record()
    save({FILE: "\ufeff" + FILE.read_text().replace("\n", "\r\n\r\n")})
    assert found() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"plainly-baseline":2,"more":1}\n{"other":"form"}\n', "Upgrade plainly"),
        ('{"plainly-baseline":1}\n["a.md","semi', "jsonl:2: this line does not have the form"),
        ('["a.md","semicolon",";","a"]\n', "jsonl:1: this line does not have the form"),
    ],
)
@pytest.mark.parametrize("command", ["lint", "baseline"])
def test_a_baseline_that_cannot_be_read_stays_as_it_is(command, text, cause):
    save({"a.md": OLD, FILE: text})
    outcome = plainly(command)
    assert (outcome.code, FILE.read_text()) == (2, text)
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("argument", "cause"),
    [("--prune", "to prune"), ("..", "only the files of"), ("-", "only the files of"), ("gone.md", "cannot read")],
)
def test_a_wrong_argument_writes_nothing(argument, cause):
    outcome = plainly("baseline", argument)
    assert (outcome.code, FILE.exists()) == (2, False)
    assert cause in outcome.err
