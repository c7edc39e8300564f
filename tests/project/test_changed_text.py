import os
from pathlib import Path

import pytest

from tests.support.command import plainly
from tests.support.repository import NEW, OLD, PLAIN, commit, found, git, save, save_script, try_git

PAGE = f"{OLD}\n{PLAIN}\nThe motor turns the shaft.\n\nThe shaft moves the belt.\n"
OLD_FIXABLE, NEW_FIXABLE = "You don't need a key for the gate.\n", "The light doesn't work at night.\n"
FIXED = "The light does not work at night.\n"
WRITERS = pytest.mark.parametrize("command", [("fix",), ("rewrite", "--writer", "builtin")], ids=["fix", "rewrite"])


@pytest.fixture(autouse=True)
def repository(project):
    git("init")


def test_diff_counts_from_the_merge_base():
    commit({"a.md": PAGE, "b.md": OLD})
    git("branch", "topic")
    commit({"a.md": PLAIN, "b.md": PLAIN})
    git("switch", "topic")
    commit({"a.md": f"{NEW}\n{PAGE}"})
    save({"untracked.md": OLD, "ignored.md": OLD, ".gitignore": "ignored.md", "vendor/a.md": OLD})
    assert found("--diff") == found("--diff", "main") == ["a.md:1", "untracked.md:1"]
    assert found("--diff", "HEAD") == ["untracked.md:1"]
    assert found("--diff", "a.md", "b.md") == found("--diff", "--staged") == ["a.md:1"]


def test_an_old_finding_stays_old_after_a_wrap_and_a_small_edit():
    commit({"a.md": OLD})
    save({"a.md": f"{PLAIN}\nThe pump stops; the\nmain valve stays open.\n".replace("\n", "\r\n")})
    assert found("--diff") == []


@pytest.mark.parametrize("staged", [False, True])
def test_a_renamed_file_keeps_its_past(staged):
    commit({"a.md": PAGE, "deleted.md": NEW})
    Path("a.md").unlink()
    Path("deleted.md").unlink()
    save({"docs/b.md": f"{PAGE}\n{NEW}"})
    if staged:
        git("add", "--all")
    status = git("status", "--short")
    assert found("--staged" if staged else "--diff") == ["docs/b.md:9"]
    assert git("status", "--short") == status


def test_a_subfolder_sees_its_own_changes(monkeypatch):
    commit({"docs/a.md": OLD})
    save({"docs/a.md": f"{OLD}\n{NEW}", "b.md": NEW})
    monkeypatch.chdir("docs")
    assert found("--diff") == ["a.md:3"]


def test_before_the_first_commit_all_is_new():
    save({"a.md": OLD, "b.md": OLD})
    assert found("--staged") == []
    git("add", "a.md")
    assert found("--staged") == ["a.md:1"]
    assert found("--diff") == ["a.md:1", "b.md:1"]


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_a_shallow_clone_says_how_to_get_the_base(project, tmp_path_factory, monkeypatch, branches):
    commit({"a.md": OLD})
    git("switch", "--create", "topic")
    commit({"b.md": NEW})
    git("switch", "main")
    git("clone", "--depth=1", branches, "--branch=topic", project.as_uri(), clone := tmp_path_factory.mktemp("clone"))
    monkeypatch.chdir(clone)
    outcome = plainly("lint", "--diff")
    assert outcome.code == 2
    assert "git fetch --unshallow" in outcome.err
    assert found("--diff", "HEAD") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--diff", "mian"], '"mian" is not a branch'),
        (["--diff", "main..docs"], "is not a branch"),
        (["--diff", "docs"], "both a path and a git name"),
        (["--staged", "-"], "not on standard input"),
        (["--staged", ".", ".."], "outside the git repository"),
        (["--staged", "gone.md"], "gone.md: cannot read"),
    ],
)
def test_a_wrong_argument_names_its_cause(arguments, cause):
    commit({"docs/a.md": OLD})
    git("branch", "docs")
    outcome = plainly("lint", *arguments)
    assert outcome.code == 2
    assert cause in outcome.err


def test_staged_reads_the_index():
    commit({"a.md": OLD})
    save({"a.md": f"{OLD}\n{NEW}", "b.md": PLAIN, "c.md": NEW})
    git("add", "--all")
    save({"a.md": PLAIN, "b.md": NEW})
    Path("c.md").unlink()
    assert found("--staged") == ["a.md:3", "c.md:1"]


def test_what_a_merge_brings_is_not_new():
    commit({"a.md": PLAIN})
    git("switch", "--create", "side")
    commit({"a.md": OLD, "b.md": OLD})
    git("switch", "main")
    commit({"a.md": "The tank is full.\n"})
    assert try_git("merge", "side").returncode == 1
    save({"a.md": f"{OLD}\n{NEW}"})
    git("add", "a.md")
    assert found("--staged") == ["a.md:3"]


def test_staged_works_in_a_hook_of_a_worktree(tmp_path_factory):
    commit({"docs/a.md": OLD})
    save_script(".git/hooks/pre-commit", "#!/bin/sh\nexec plainly lint --staged --select semicolon docs\n")
    git("worktree", "add", "--detach", tree := tmp_path_factory.mktemp("tree"))
    save({tree / "docs/a.md": f"{OLD}\n{NEW}"})
    refused = try_git("commit", "--all", "--message", "Add a step", cwd=tree)
    assert refused.returncode == 1
    assert "docs/a.md:3" in refused.stderr
    assert "docs/a.md:1" not in refused.stderr


@WRITERS
@pytest.mark.parametrize("scope", ["--diff", "--staged"])
def test_only_the_new_text_changes(command, scope):
    commit({"a.md": OLD_FIXABLE, "b.md": OLD_FIXABLE})
    save({"a.md": f"{NEW_FIXABLE}\n{OLD_FIXABLE}"})
    git("add", "a.md")
    assert plainly(*command, scope, "--write").code == 0
    assert (Path("a.md").read_text(), Path("b.md").read_text()) == (f"{FIXED}\n{OLD_FIXABLE}", OLD_FIXABLE)


@WRITERS
@pytest.mark.parametrize(
    ("old", "edited", "fixed"),
    [
        (OLD, "The pump stops; the valve doesn't stay open.\n", "The pump stops; the valve does not stay open.\n"),
        ("Stop now; wait.\n", "Don't stop now; don't wait.\n", "Do not stop now; do not wait.\n"),
        ("Go; do wait.\n", "Don't go; wait.\n", "Do not go; wait.\n"),
    ],
)
def test_a_fix_in_its_sentence_does_not_make_an_old_finding_new(command, old, edited, fixed):
    commit({"a.md": old})
    save({"a.md": edited})
    if found("--diff"):
        pytest.fail("the semicolon must be old before the fix")
    assert plainly(*command, "--diff", "--write", "--select", "semicolon,contraction").code == 0
    assert Path("a.md").read_text() == fixed


@WRITERS
def test_a_write_leaves_a_file_with_unstaged_edits_alone(command):
    save({"a.md": NEW_FIXABLE, "b.md": NEW_FIXABLE, "clean.md": PLAIN})
    git("add", "--all")
    save({"a.md": f"{NEW_FIXABLE}\n{PLAIN}", "clean.md": NEW_FIXABLE})
    outcome = plainly(*command, "--staged", "--write")
    assert outcome.code == 2
    assert "a.md: the file has edits that are not staged" in outcome.err
    assert "clean.md" not in outcome.err
    texts = [Path(name).read_text() for name in ("a.md", "b.md", "clean.md")]
    assert texts == [f"{NEW_FIXABLE}\n{PLAIN}", FIXED, NEW_FIXABLE]
    assert git("show", ":a.md") == NEW_FIXABLE


@WRITERS
def test_a_file_with_only_old_findings_costs_no_work(command):
    commit({"a.md": OLD_FIXABLE, "b.md": OLD_FIXABLE + PLAIN, "moved.md": PAGE})
    git("mv", "moved.md", "there.md")
    save({"a.md": f"{PLAIN}\n{OLD_FIXABLE}", "b.md": NEW_FIXABLE})
    result = plainly(*command, "--diff", "--format", "json").json
    assert [file["path"] for file in result["files"]] == ["b.md"]
    assert result["skipped"] == [{"path": "a.md", "reason": "no new findings"}]
    assert [file["path"] for file in plainly(*command, "--diff", "a.md", "--format", "json").json["files"]] == ["a.md"]


@pytest.mark.parametrize("scope", ["--diff", "--staged"])
def test_more_files_need_no_more_calls_of_git(scope, tmp_path_factory, monkeypatch):
    trace = tmp_path_factory.mktemp("trace") / "calls"
    monkeypatch.setenv("GIT_TRACE", str(trace))
    calls = []
    for count in (2, 300):
        pages = {f"{count}/{number}.md": f"{OLD}\nStep {number} of {count}.\n" for number in range(count)}
        commit(pages)
        save({name: f"{text}\n{NEW}" for name, text in pages.items()})
        Path(f"{count}/0.md").unlink()
        git("add", "--all")
        save({f"untracked{count}.md": PLAIN})
        trace.write_text("")
        assert len(found(scope)) == count - 1
        calls.append(trace.read_text().count("built-in: git"))
    assert 0 < calls[0] == calls[1] <= 16


def test_line_ends_that_git_converts_are_not_edits():
    git("config", "core.autocrlf", "true")
    save({"a.md": NEW_FIXABLE.replace("\n", "\r\n")})
    git("add", "a.md")
    assert plainly("fix", "--staged", "--write").code == 0
    assert Path("a.md").read_bytes() == FIXED.replace("\n", "\r\n").encode()


def test_without_git_only_the_git_options_fail(monkeypatch):
    save({"a.md": OLD})
    monkeypatch.setenv("PATH", os.devnull)
    assert found() == ["a.md:1"]
    assert "`git` is not on PATH" in plainly("lint", "--diff").err
