"""Real git repositories, and short ways to read what plainly finds in them."""

import subprocess
from pathlib import Path

from tests.support.command import bare_environment, plainly, require_program

OLD = "The pump stops; the valve stays open.\n"
NEW = "Clean the filter; then start the motor again.\n"
PLAIN = "The tank holds water.\n"
_AUTHOR = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main")


def try_git(*arguments, cwd=None, **variables):
    command = [require_program("git"), *_AUTHOR, *map(str, arguments)]
    environment = bare_environment(GIT_CONFIG_NOSYSTEM="1", **variables)
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, errors="replace")


def git(*arguments, cwd=None):
    done = try_git(*arguments, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def commit(files):
    save(files)
    git("add", "--all")
    git("commit", "--no-verify", "--allow-empty", "--message", "Save the files")


def save_script(name, text):
    save({name: text})
    Path(name).chmod(0o755)


def found(*arguments):
    """The place of each semicolon that `plainly lint` reports."""
    outcome = plainly("lint", "--select", "semicolon", "--format", "json", *arguments)
    assert outcome.code != 2, outcome.err
    places = [f"{finding['path']}:{finding['line']}" for finding in outcome.json["findings"]]
    assert outcome.code == bool(places)
    return places


def merge_pull_request(base, head, later=None, renamed=()):
    """Leaves the merge that GitHub checks out, and gives the event. `later` lands on the base branch meanwhile."""
    commit(base)
    git("switch", "--create", "topic")
    commit(head)
    git("switch", "main")
    if renamed:
        git("mv", *renamed)
    commit(later or {})
    git("switch", "--detach")
    git("merge", "--no-edit", "--no-ff", "topic")
    base_commit, head_commit = git("rev-parse", "main", "topic").split()
    head_side = {"sha": head_commit, "repo": {"full_name": "team/pump"}}
    return {"pull_request": {"head": head_side, "base": {"sha": base_commit}}}
