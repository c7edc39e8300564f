"""Real git is the judge: the text that a hook sees must be the text that git then stores."""

import sys
from pathlib import Path

import pytest

from tests.support.command import plainly
from tests.support.repository import NEW, PLAIN, commit, git, save, save_script, try_git

HOOK = f"""#!{sys.executable}
import sys
from pathlib import Path
from plainly.project.git import Repository
from plainly.project.pending_message import PendingMessage
Path(".git/seen").write_text(PendingMessage(Repository(Path.cwd()), Path(sys.argv[1])).text)
"""
SCISSORS = f"{'-' * 24} >8 {'-' * 24}"
MESSAGE = f"Subject\n\n#12 hash\n; semicolon\n// slashes\n # indented\nText\n# {SCISSORS}\nBelow\n"


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    commit({"plainly.toml": 'select = ["semicolon"]\n', "message": MESSAGE})
    save_script(".git/hooks/commit-msg", HOOK)
    Path("latin-1.txt").write_bytes(b"caf\xe9; th\xe9\n")
    git("add", "--all")


def assert_seen_is_stored():
    seen, stored = Path(".git/seen").read_text(), git("log", "-1", "--format=%B")
    assert [line for line in seen.splitlines() if line] == [line for line in stored.splitlines() if line]


@pytest.mark.parametrize(
    "setting",
    [
        "commit.cleanup=default",
        "commit.cleanup=strip",
        "commit.cleanup=whitespace",
        "commit.cleanup=verbatim",
        "commit.cleanup=scissors",
        "commit.verbose=2",
        "core.commentChar=;",
        "core.commentChar=auto",
        "core.commentString=//",
    ],
)
@pytest.mark.parametrize("options", ["--no-edit", "--edit", "-ev"])
def test_each_setting(setting, options):
    done = try_git("-c", setting, "commit", "--file=message", options, GIT_EDITOR="true")
    assert done.returncode == 0, done.stderr
    assert_seen_is_stored()


@pytest.mark.parametrize(
    "command",
    [
        "commit -F message --cleanup=strip",
        "commit -F message --cleanup scissors -e",
        "commit -aeFmessage --clean=whitespace",
        "commit -F message -uno --verb",
        "commit -m -e -m #12 --author=--edit<a@b.c>",
        "commit -F message -- --edit latin-1.txt",
        "commit --amend",
        "commit --amend --no-edit",
        "commit -C HEAD",
        "commit -c HEAD",
        "commit --fixup=reword:HEAD",
        "commit --fixup=HEAD -m #12",
        "-c commit.verbose=true commit -F message --no-verbose",
        "-c commit.cleanup=strip commit -F message --cleanup=default",
        "-c core.commentChar=auto commit -F message --cleanup=strip",
        "-c core.commentChar=auto commit -F message --cleanup=scissors -e",
        "-c core.commentChar=auto -c core.commentChar=; commit -F message -e",
        "-c core.commentChar=; -c core.commentChar=auto commit -F message -e",
        "-c core.commentString=// -c core.commentChar=; commit -F message -e",
        "-c alias.save=commit save -F message --cleanup=strip",
    ],
)
def test_each_option_with_the_editor_that_git_also_names_for_no_editor(command):
    commit({"--edit": ""})
    git("commit", "--no-verify", "--amend", "--file=message")
    commit_id = git("rev-parse", "HEAD")
    save({"--edit": "changed"})
    git("add", "--all")
    try_git(*command.split(), GIT_EDITOR=":")
    assert git("rev-parse", "HEAD") != commit_id
    assert_seen_is_stored()


def test_a_cherry_pick_with_a_conflict():
    git("switch", "--create", "side")
    commit({"a.md": NEW})
    git("switch", "main")
    commit({"a.md": PLAIN})
    assert try_git("cherry-pick", "side").returncode == 1
    git("add", "--all")
    git("cherry-pick", "--continue")
    assert_seen_is_stored()


@pytest.mark.parametrize("mark", ["#", "@"])
def test_a_directive_in_a_comment_counts(mark):
    Path(".git/hooks/commit-msg").unlink()
    plainly("install", "git")
    git("config", "core.commentChar", mark)
    git("commit", "--cleanup=strip", "--message", f"Add it\n\n{mark} plainly-disable-next-line semicolon\n{NEW}")
    assert git("log", "-1", "--format=%b").strip() == NEW.strip()


@pytest.mark.parametrize(("editor", "code"), [(":", 1), ("vi", 0)])
def test_outside_a_commit_the_variable_decides_and_the_file_stays(monkeypatch, editor, code):
    monkeypatch.setenv("GIT_EDITOR", editor)
    save({"draft": f"{PLAIN}\n# {NEW}"})
    outcome = plainly("lint", "--commit-hook", "draft")
    assert (outcome.code, outcome.err, Path("draft").read_text()) == (code, "", f"{PLAIN}\n# {NEW}")


@pytest.mark.parametrize("paths", [[], ["-"], ["message", "message"], ["gone"]])
def test_it_needs_one_file(paths):
    outcome = plainly("lint", "--commit-hook", *paths)
    assert (outcome.code, "internal error" in outcome.err) == (2, False)
