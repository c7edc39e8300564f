"""The git hook beside the real husky and the real pre-commit, which write hook files of their own."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from plainly.install import git as git_hook
from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, plainly, require_program
from tests.support.repository import NEW, PLAIN, commit, git, save, save_script, try_git

RELEASED_BLOCK = (ROOT / "tests/data/git/released-block").read_text()
HOOK = Path(".husky/commit-msg")
SIGN = 'echo "Seen-by: the team" >>"$1"\n'
each_husky = pytest.mark.parametrize("version", [8, 9])


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    commit({"plainly.toml": 'select = ["semicolon"]\n', ".pre-commit-config.yaml": "repos: []\n"})


def run(*command):
    subprocess.run(command, env=bare_environment(), check=True, capture_output=True)


def husky(version, *arguments):
    program = require_program(str(ROOT / f".tools/husky-{version}/node_modules/.bin/husky"))
    run(program, *(arguments or ["install"] * (version == 8)))


def pre_commit(action="install"):
    run(PROGRAM_FOLDER / "pre-commit", action, "--hook-type", "commit-msg")


def try_commit(message=NEW, **options):
    return try_git("commit", "--allow-empty", "--message", message, **options)


def reports():
    """How many times the check refuses a bad message."""
    return try_commit().stderr.count("error[semicolon]")


def faults():
    return [one.remedy for one in git_hook.check(Path.cwd()) if one.remedy]


def install_as_released(file):
    first_line, _, rest = (file.read_text() if file.exists() else "#!/bin/sh\n").partition("\n")
    save_script(file, f"{first_line}\n{RELEASED_BLOCK}{rest}")


@each_husky
def test_the_check_outlasts_a_setup_of_husky_and_obeys_its_switch(project, version):
    husky(version)
    assert "Commit that file" in plainly("install", "git").out
    husky(version)
    assert (reports(), faults()) == (1, [])
    assert f"{HOOK} checks each commit message" in plainly("doctor").out
    assert try_commit(PLAIN).returncode == try_commit(HUSKY="0").returncode == 0
    assert "already" in git_hook.install(project)[0]

    git_hook.uninstall(project)
    assert (git("status", "--porcelain"), git_hook.check(project), reports()) == ("", [], 0)


@each_husky
def test_a_clone_gets_the_check_from_husky(project, home, version, tmp_path_factory, monkeypatch):
    husky(version)
    git_hook.install(project)
    commit({})
    assert not [path for path in (project, home, PROGRAM_FOLDER) if str(path) in git("show")]
    git("clone", project, clone := tmp_path_factory.mktemp("clone"))
    monkeypatch.chdir(clone)
    assert "npm install" in faults()[0]
    husky(version)
    assert (reports(), faults()) == (1, [])


@pytest.mark.parametrize("form", ["husky 8", "husky 9", "link"])
def test_the_hook_of_the_team_runs_once_and_comes_back_whole(project, form):
    husky(8 if form == "husky 8" else 9)
    if form == "husky 8":
        husky(8, "add", HOOK, SIGN)
    else:
        save({"sign" if form == "link" else HOOK: SIGN})
    if form == "link":
        HOOK.symlink_to("../sign")
    commit({})
    git_hook.install(project)
    assert (reports(), try_commit(PLAIN).returncode) == (1, 0)
    assert git("log", "-1", "--format=%B").count("Seen-by") == 1
    git_hook.uninstall(project)
    assert git("status", "--porcelain") == ""


def test_a_folder_of_husky_with_another_name(project):
    husky(9, "web/hooks")
    git_hook.install(project / "web")
    husky(9, "web/hooks")
    assert (reports(), sorted(os.listdir("web/hooks"))) == (1, ["_", "commit-msg"])


def test_the_check_outlasts_an_upgrade_of_husky(project):
    husky(8)
    git_hook.install(project)
    husky(9)
    assert (reports(), faults()) == (1, [])


def test_a_worktree_without_the_files_of_husky(project):
    husky(9)
    shutil.rmtree(".husky/_")
    assert "npm install" in git_hook.install(project)[-1]
    assert "npm install" in faults()[0]
    husky(9)
    assert (reports(), faults()) == (1, [])


@each_husky
def test_doctor_sees_that_a_later_husky_turned_the_check_off(project, version):
    git_hook.install(project)
    husky(version)
    assert (reports(), faults()) == (0, ["Run `plainly install git`."])
    git_hook.install(project)
    assert (reports(), faults(), Path(".git/hooks/commit-msg").exists()) == (1, [], False)


def test_a_link_of_husky_is_no_way_out(tmp_path_factory):
    husky(9)
    HOOK.symlink_to(tmp_path_factory.mktemp("outside") / "file")
    assert "out of the project" in plainly("install", "git").err


@pytest.mark.parametrize("action", ["install", "uninstall"])
@pytest.mark.parametrize("manager", ["none", "husky 8", "husky 9", "pre-commit"])
def test_the_hook_of_the_release_works_and_goes_cleanly(manager, action):
    set_up = {"none": lambda: None, "pre-commit": pre_commit}.get(manager) or (lambda: husky(int(manager[-1])))
    set_up()
    file = Path(git("rev-parse", "--git-path", "hooks/commit-msg").strip())
    before = file.exists() and file.read_text()
    install_as_released(file)
    assert (reports(), faults()) == (1, ["Run `plainly install git`."])

    assert plainly(action, "git").code == 0
    if action == "install":
        assert (reports(), faults()) == (1, [])
        set_up()
        assert "semicolon" in try_commit(f"#12 {NEW}").stderr
        plainly("uninstall", "git")
    assert (file.exists() and file.read_text(), git("status", "--porcelain"), reports()) == (before, "", 0)


@pytest.mark.parametrize("is_first", [True, False])
def test_the_check_outlasts_pre_commit(project, is_first):
    if not is_first:
        pre_commit()
    git_hook.install(project)
    pre_commit()
    assert (reports(), faults()) == (1, [])
    pre_commit("uninstall")
    assert (reports(), faults()) == (1, [])
    pre_commit()
    git_hook.uninstall(project)
    assert reports() == 0
