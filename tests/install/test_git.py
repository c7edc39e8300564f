import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from plainly.install import git as git_hook
from tests.support.command import plainly
from tests.support.repository import commit, git, save, save_script, try_git

HOOK = Path(".git/hooks/commit-msg")
BAD, GOOD = "Stop the pump; close the valve", "Stop the pump"
SIGN_IN_SHELL = '#!/bin/sh -e\necho "Seen-by: $(basename "$0")" >>"$1"\nexit 0\n'
SIGN_IN_PYTHON = f"#!{sys.executable}\nimport sys\nopen(sys.argv[1], 'a').write('Seen-by: python')\n"


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    commit({"plainly.toml": 'select = ["semicolon"]\n'})


def try_commit(message, **options):
    return try_git("commit", "--allow-empty", "--message", message, **options)


def follow_advice(refused):
    """The message that git stores after the user cuts the subject at its semicolon."""
    options = shlex.split(re.findall("commit again with: (.*)", refused.stderr)[0])
    again = try_git("commit", "--allow-empty", *options, GIT_EDITOR="sed -i.old '1s/; .*//'")
    assert again.returncode == 0, again.stderr
    return git("log", "-1", "--format=%B").strip()


def test_the_hook_stops_a_bad_message_and_is_silent_on_a_good_one(project):
    assert plainly("install", "git").code == 0
    assert git_hook.check(project)
    refused = try_commit(BAD)
    assert refused.returncode == 1
    assert "semicolon" in refused.stderr
    assert "--edit --file '.git/COMMIT_EDITMSG'" in refused.stderr
    passed = try_commit(GOOD)
    assert (passed.returncode, passed.stderr) == (0, "")

    assert "Removed" in plainly("uninstall", "git").out
    assert not HOOK.exists()
    assert not git_hook.check(project)
    assert git_hook.uninstall(project) == []


@pytest.mark.parametrize("mark", ["#", ";", "auto"])
def test_the_advice_of_the_hook_works_and_comments_do_not_count(mark):
    git("config", "core.commentChar", mark)
    git_hook.install(Path.cwd())
    save({"a.md": f"{BAD}\n"})
    git("add", "a.md")
    start = "#12 " * (mark != "#")
    refused = try_git("commit", "--verbose", "--edit", "--message", start + BAD, GIT_EDITOR="true")
    assert follow_advice(refused) == start + GOOD


def test_the_advice_keeps_a_line_that_looks_like_a_comment(project):
    git_hook.install(project)
    assert follow_advice(try_commit(f"#12 {BAD}")) == f"#12 {GOOD}"


def test_old_subjects_do_not_stop_a_merge():
    git("switch", "--create", "side")
    try_commit(BAD)
    git("switch", "main")
    git_hook.install(Path.cwd())
    git("merge", "--no-ff", "--log", "--no-edit", "side")
    git("commit", "--amend", "--no-edit")
    assert BAD in git("log", "-1", "--format=%B")
    assert try_commit(BAD).returncode == 1


@pytest.mark.parametrize(
    ("script", "linked", "signature"),
    [(SIGN_IN_SHELL, False, "commit-msg\n"), (SIGN_IN_PYTHON, False, "python"), (SIGN_IN_SHELL, True, "commit-msg")],
    ids=["shell", "python", "link"],
)
def test_an_existing_hook_still_runs_and_comes_back_whole(project, script, linked, signature):
    save_script("sign" if linked else HOOK, script)
    if linked:
        HOOK.symlink_to("../../sign")
    before = sorted(os.listdir(HOOK.parent))
    git_hook.install(project)
    installed = HOOK.read_text()
    assert "already" in git_hook.install(project)[0]
    assert HOOK.read_text() == installed

    assert try_commit(BAD).returncode == 1
    assert try_commit(GOOD).returncode == 0
    assert f"Seen-by: {signature}" in git("log", "-1", "--format=%B")
    git_hook.uninstall(project)
    assert (HOOK.read_text(), HOOK.is_symlink(), sorted(os.listdir(HOOK.parent))) == (script, linked, before)


@pytest.mark.parametrize(("mode", "code"), [(0o755, 1), (0o644, 0)])
def test_an_existing_hook_refuses_only_if_it_was_on(project, mode, code):
    save({HOOK: "#!/bin/sh\nexit 1\n"})
    HOOK.chmod(mode)
    git_hook.install(project)
    assert try_commit(GOOD).returncode == code


def test_a_kept_hook_is_never_replaced():
    save_script(HOOK, SIGN_IN_PYTHON)
    save({f"{HOOK}.before-plainly": "older"})
    assert "no place to keep" in plainly("install", "git").err
    assert (HOOK.read_text(), Path(f"{HOOK}.before-plainly").read_text()) == (SIGN_IN_PYTHON, "older")


def test_hooks_path_counts_from_the_top(project):
    git("config", "core.hooksPath", "my hooks")
    Path("docs").mkdir()
    assert "core.hooksPath" in git_hook.install(project / "docs")[1]
    assert os.listdir("my hooks") == ["commit-msg"]
    assert try_commit(BAD).returncode == 1


def test_a_link_to_the_hook_is_no_second_copy(project):
    git("config", "core.hooksPath", ".githooks")
    HOOK.symlink_to("../../.githooks/commit-msg")
    git_hook.install(project)
    assert try_commit(BAD).returncode == 1


def test_hooks_that_are_turned_off_get_a_message():
    git("config", "core.hooksPath", os.devnull)
    assert "which is not a folder" in plainly("install", "git").err


def test_a_worktree_shares_the_hook_and_has_its_own_settings(project, tmp_path_factory):
    tree = tmp_path_factory.mktemp("tree")
    git("worktree", "add", "-b", "side", tree)
    save({tree / "plainly.toml": 'select = ["contraction"]\n'})
    assert len(git_hook.install(tree)) == 1
    assert git_hook.check(project)
    assert try_commit(BAD, cwd=tree).returncode == 0
    assert try_commit("Don't stop the pump", cwd=tree).returncode == 1


def test_a_commit_passes_with_a_warning_if_plainly_is_gone(project, home):
    git_hook.install(project)
    save({home / ".local/state/plainly/program": "/gone/plainly\n"})
    done = try_commit(BAD, PATH=os.defpath)
    assert done.returncode == 0
    assert "plainly is not installed" in done.stderr


def test_a_commit_passes_with_a_warning_if_plainly_fails(project):
    git_hook.install(project)
    save({"plainly.toml": "selct = 1\n"})
    done = try_commit(BAD)
    assert done.returncode == 0
    assert "selct" in done.stderr


def test_outside_a_repository(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    assert not git_hook.check(Path.cwd())
    assert "not a git repository" in plainly("install", "git").err
