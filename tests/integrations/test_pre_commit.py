"""The hooks in the real pre-commit. They run the plainly of this environment, because an install takes minutes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, plainly
from tests.support.repository import NEW, OLD, PLAIN, commit, git, save, try_git


@pytest.fixture
def install(project, tmp_path_factory):
    source = tmp_path_factory.mktemp("hooks")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source)
    for arguments in (["init"], ["add", "--all"], ["commit", "--message", "Add the hooks"]):
        git(*arguments, cwd=source)
    git("init")
    save({"plainly.toml": 'select = ["semicolon", "contraction"]\nexclude = ["old"]\n'})

    def install_hook(hook, stage="pre-commit", **options):
        hooks = [{"id": hook, "language": "system", **options}]
        repository = {"repo": str(source), "rev": git("rev-parse", "HEAD", cwd=source).strip(), "hooks": hooks}
        commit({".pre-commit-config.yaml": json.dumps({"repos": [repository]})})
        command = [PROGRAM_FOLDER / "pre-commit", "install", "--hook-type", stage]
        subprocess.run(command, env=bare_environment(), check=True, capture_output=True)

    return install_hook


def try_commit(files, message="Add a step"):
    save(files)
    git("add", "--all")
    return try_git("commit", "--message", message)


@pytest.mark.parametrize("past", ["baseline", "--staged"])
def test_only_a_new_finding_in_a_file_of_the_project_stops_a_commit(install, past):
    save({"a.md": OLD})
    if past == "baseline":
        plainly("baseline")
    install("plainly", args=[past] if past == "--staged" else [])
    others = dict.fromkeys(["old/a.md", "LICENSE.md", "data.csv", "notes.xyz"], NEW)
    passed = try_commit({"a.md": f"{PLAIN}\n{OLD}", **others}, "A message; this hook does not read it")
    assert passed.returncode == 0, passed.stderr
    refused = try_commit({"a.md": f"{NEW}\n{OLD}"})
    assert (refused.returncode, "a.md:1" in refused.stderr, "a.md:3" in refused.stderr) == (1, True, False)


def test_the_fix_hook_changes_the_file(install):
    install("plainly-fix")
    assert try_commit({"a.md": "You don't need a key.\n"}).returncode == 1
    assert Path("a.md").read_text() == "You do not need a key.\n"
    assert try_commit({}).returncode == 0


def test_the_message_hook(install):
    install("plainly-commit-msg", "commit-msg")
    refused = try_commit({"a.md": OLD}, f"Add a step\n\n{NEW}")
    assert (refused.returncode, "COMMIT_EDITMSG:3" in refused.stderr) == (1, True)
    assert "COMMIT_EDITMSG:1" in try_commit({}, f"#12 {NEW}").stderr
    assert try_commit({}).returncode == 0


@pytest.mark.parametrize("mark", [";", "auto"])
def test_the_message_hook_skips_the_template_of_git(install, mark):
    install("plainly-commit-msg", "commit-msg")
    command = ("-c", f"core.commentChar={mark}", "commit", "--allow-empty", "--edit", "--message")
    assert try_git(*command, f"#12 {PLAIN}", GIT_EDITOR="true").returncode == 0
    assert "Found 1 error" in try_git(*command, f"#12 {NEW}", GIT_EDITOR="true").stderr


def test_the_message_hook_skips_a_merge(install):
    install("plainly-commit-msg", "commit-msg")
    git("switch", "--create", "side")
    git("commit", "--no-verify", "--allow-empty", "--message", NEW)
    git("switch", "main")
    git("merge", "--no-ff", "--log", "--no-edit", "side")
    assert NEW in git("log", "-1", "--format=%B")


def test_the_message_hook_takes_the_options_of_lint(install):
    install("plainly-commit-msg", "commit-msg", args=["--select", "contraction"])
    assert try_commit({"a.md": PLAIN}, NEW).returncode == 0
    assert try_commit({"b.md": PLAIN}, "Don't stop").returncode == 1
