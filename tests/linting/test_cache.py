import os
import shutil
import time
from pathlib import Path

import pytest

from plainly import lint
from plainly.linting import runner, stamp
from plainly.linting.cache import Cache
from plainly.linting.task import Result, Task
from plainly.oracle.changes import identity
from plainly.project.baseline import Baseline, BaselineEntry
from plainly.settings import Settings
from tests.support.command import plainly, plainly_program
from tests.support.repository import NEW, OLD, PLAIN, commit, found, git, save

pytestmark = pytest.mark.usefixtures("project")


@pytest.fixture
def linted(monkeypatch):
    """The texts that reached the oracle."""
    texts, perform = [], runner.perform
    monkeypatch.setattr(runner, "perform", lambda task: texts.append(task.text) or perform(task))
    return texts


@pytest.fixture
def folder(home):
    return home / ".cache/plainly/findings"


def test_a_second_run_lints_only_what_changed(linted):
    text = "The pump isn't on, e.g., at night.\n"
    save({"a.md": text, "b.md": PLAIN})
    first = plainly("lint", "--json")
    assert plainly("lint", "--json") == first
    save({"b.md": NEW})
    assert "semicolon" in plainly("lint").out
    assert linted == [text, PLAIN, NEW]


def test_a_moved_file_keeps_its_entry_and_shows_its_new_path(linted):
    save({"old/a.md": OLD, "new/a.md": OLD})
    assert found("old") + found("new") == ["old/a.md:1", "new/a.md:1"]
    assert linted == [OLD]


def test_the_format_and_the_settings_are_in_the_key():
    save({"a.md": f"# {OLD}", "a.py": f"# {OLD}"})
    assert found("a.md") == []
    assert found("a.py") == ["a.py:1"]
    assert found("a.md", "--kind", "hash-source") == ["a.md:1"]
    assert found("a.md", "--set", "check.headings=true") == ["a.md:1"]


def test_the_content_of_a_word_list_is_in_the_key():
    arguments = "lint", "a.md", "--select", "unapproved-word", "--set", "words.approved-file=words.json"
    save({"a.md": PLAIN, "words.json": '{"approvedWords": ["the", "tank", "holds", "water"]}'})
    assert plainly(*arguments).code == 0
    save({"words.json": '{"approvedWords": ["the", "tank", "holds"]}'})
    assert plainly(*arguments).code == 1


@pytest.mark.parametrize(
    "name", ["code/oracle/rules/semicolon.py", "code/oracle/wordlists/hedging.toml", "model/meta.json", "a-2.dist-info"]
)
def test_the_program_is_in_the_key(name, project, monkeypatch, model_folder):
    original = stamp.program_stamp()
    shutil.copytree(stamp._PACKAGE, "code", ignore=shutil.ignore_patterns("__pycache__"))
    save({f"model/{file}": (model_folder / file).read_bytes().decode() for file in ("meta.json", "config.cfg")})
    monkeypatch.setattr(stamp, "_PACKAGE", project / "code")
    monkeypatch.setenv("PLAINLY_MODEL", "model")
    monkeypatch.syspath_prepend(project)
    assert stamp.program_stamp() == original
    save({name: "changed"})
    assert stamp.program_stamp() != original


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:40] + data[40:][::-1]])
def test_a_corrupt_entry_is_a_miss_and_gets_replaced(damage, linted, folder):
    save({"a.md": OLD})
    found()
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert found() == found() == ["a.md:1"]
    assert linted == [OLD, OLD]


def test_a_cache_that_cannot_be_written_does_no_harm(home):
    save({"a.md": OLD, home / ".cache": "a file where the folder must be"})
    assert found() == ["a.md:1"]


def test_no_cache_neither_reads_nor_writes(linted, folder):
    save({"a.md": OLD})
    found("--no-cache")
    assert not folder.exists()
    assert found() == found("--no-cache")
    assert linted == [OLD] * 3
    assert folder.stat().st_mode & 0o077 == 0


def test_the_entries_that_were_used_longest_ago_go_first(folder):
    cache = Cache(most_bytes=2 * 4096)
    tasks = [Task(text, "a.md", None, Settings()) for text in "abc"]
    for age, task in zip((300, 200, 100), tasks, strict=True):
        cache.put(task, Result([], 1, {}))
        os.utime(cache._path(task), (time.time() - age,) * 2)
    cache.get(tasks[0])
    cache.trim()
    assert [cache.get(task) is not None for task in tasks] == [True, False, True]


@pytest.mark.parametrize("scope", [["--diff", "HEAD"], ["--staged"]])
def test_changed_text_uses_the_cache_for_both_versions(scope, linted):
    git("init")
    commit({"a.md": OLD})
    save({"a.md": f"{OLD}\n{NEW}"})
    git("add", "a.md")
    assert found(*scope) == found(*scope) == ["a.md:3"]
    assert found() == ["a.md:1", "a.md:3"]
    assert linted == [f"{OLD}\n{NEW}", OLD]
    assert plainly("lint", "--select", "semicolon", *scope).out.endswith("Left out 1 old finding.\n")


def test_a_new_baseline_applies_to_a_cached_result(linted):
    save({"a.md": OLD, "plainly.toml": ""})
    assert found("a.md") == ["a.md:1"]
    entries = Baseline(
        Path.cwd(), {"a.md": [BaselineEntry("a.md", *identity(lint(OLD, "a.md", select=["semicolon"])[0]))]}
    )
    entries.write()
    assert found("a.md") == []
    assert found("a.md", "--no-baseline") == ["a.md:1"]
    assert linted == [OLD]


def test_a_cached_run_loads_no_parser_and_no_rule():
    def imports():
        outcome = plainly_program("lint", PYTHONPROFILEIMPORTTIME="1")
        assert "passive-voice" in outcome.out
        return {line.rpartition("|")[2].strip() for line in outcome.err.splitlines()}

    save({"a.md": "The file was deleted by the job.\n"})
    heavy = {"spacy", "markdown_it", "plainly.oracle.engine", "plainly.oracle.rules"}
    assert heavy <= imports()
    assert not (heavy | {"rich", "multiprocessing"}) & imports()
