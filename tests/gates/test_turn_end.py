"""The end of a turn reports the errors that came by a route that no gate reads."""

import re
import subprocess

import pytest

from plainly.gates.events import OtherTool, Prompt, Shell, Stop, Write
from tests.support.command import bare_environment
from tests.support.gate_texts import CLEAN, FAULTY, FAULTY_REPLY, OTHER_FAULTY
from tests.support.notebooks import notebook
from tests.support.repository import commit, git, save

BREAK = "sed -i 's/warm. The/warm; the/'"


@pytest.fixture
def run(gates, project, home):
    """A shell command of the agent, in a repository with an old fault."""
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    git("init")
    commit({"a.md": f"{OTHER_FAULTY}\n{CLEAN}", "b.md": "The end.\n", "a.py": f"# {CLEAN}"})

    def run(command):
        assert not gates(Shell(command, project)).denial
        subprocess.run(["bash", "-ec", command], env=bare_environment(), check=True, capture_output=True)

    return run


@pytest.fixture
def reported(gates, run):
    """The files that the end of a turn names, after one command."""

    def reported(command):
        gates(Prompt())
        run(command)
        return re.findall(r"^(.+) has 1 new error", gates(Stop("Done.")).retry, re.MULTILINE)

    return reported


@pytest.mark.parametrize(
    ("command", "files"),
    {
        f"{BREAK} a.md": ["a.md"],
        f"{BREAK} a.md && git commit -am Go": ["a.md"],
        f"{BREAK} a.md && git commit -a --amend --no-edit": ["a.md"],
        f"git switch -c topic && {BREAK} a.md && git commit -am Go && git switch -": ["a.md"],
        f"mv a.md 'é c.md' && {BREAK} 'é c.md'": ["é c.md"],
        f"git worktree add .trees/one && cd .trees/one && {BREAK} a.md": [".trees/one/a.md"],
        f"cp a.md PLAN.md && {BREAK} PLAN.md": [],
        f"{BREAK} a.md && git checkout a.md": [],
        "git mv a.md c.md && git commit -m Move": [],
        "sort a.md >> b.md && rm a.md": [],
        "sed -i s/thread/task/ a.md": [],
        "head -c 9 /bin/sh > b.md": [],
    }.items(),
)
def test_only_new_errors_are_reported(reported, command, files):
    assert reported(command) == files


@pytest.mark.parametrize(
    "command",
    [
        "git switch topic",
        "git merge topic",
        "git merge --squash topic && git commit -m Squash",
        "git cherry-pick topic",
        "git checkout topic -- b.md",
        "git stash pop",
        "git log --format=%s > b.md",
    ],
)
def test_text_that_git_brings_is_old(reported, command):
    git("switch", "-c", "topic")
    commit({"b.md": FAULTY})
    git("switch", "main")
    git("commit", "--allow-empty", "-m", "Warm it; go")
    save({"a.md": "It is mine; it waits.\n"})
    git("stash")
    assert reported(command) == []


def test_draft_of_the_user_is_old_also_after_a_small_edit_and_a_move(reported):
    save({"b.md": FAULTY, "c.md": "It is mine; it waits here.\n"})
    assert reported("sed -i s/fast/quickly/ b.md && sort c.md > d.md && rm c.md") == []


def test_file_that_a_command_moves_out_of_an_ignored_folder_is_new(reported):
    save({".gitignore": "local/\n", "local/c.md": FAULTY})
    assert reported("mv local/c.md c.md") == ["c.md"]


def test_edit_of_the_user_is_not_reported_in_a_turn_that_only_reads(gates, run):
    gates(Prompt())
    run("git status && grep -c e a.md")
    save({"b.md": FAULTY})
    assert not gates(Stop("Done.")).retry


def test_error_that_a_gate_let_pass_is_not_reported(gates, run, project):
    gates(Prompt())
    for name, text in {"b.md": FAULTY, "b.py": "# It is mine; it waits.\n"}.items():
        for _ in range(2):
            gates(Write(project / name, text))
        save({name: text})
    run("touch b.md")
    assert not gates(Stop("Done.")).retry
    assert "plainly checked" not in gates(Prompt()).context


def test_comments_wait_for_the_next_prompt(gates, reported):
    assert reported(f"{BREAK} a.py") == []
    assert "1 new error in a.py" in gates(Prompt()).context
    assert "a.py" not in gates(Prompt()).context


def test_turn_with_no_stop_is_reported_at_the_next_prompt(gates, run, project):
    gates(Prompt())
    gates(OtherTool("{}", project))
    save({"a.ipynb": notebook(("markdown", FAULTY))})
    assert "a.ipynb has 1 new error" in gates(Prompt()).context


def test_stop_is_refused_twice_at_most_and_no_text_stays(gates, run, home):
    save({"draft.md": "A secret.\n"})
    gates(Prompt())
    retries = []
    for number in range(3):
        run(f"sed '1s/.*/Step {number} is slow{number}; wait{number}./' b.md > {number}.md")
        retries.append(gates(Stop(FAULTY_REPLY)).retry)
    assert [f"{number}.md has" in retry for number, retry in enumerate(retries)] == [True, True, False]
    assert not any(b"secret" in path.read_bytes() for path in home.glob(".local/state/plainly/host-sessions/*"))
    assert "2.md has" in gates(Prompt()).context


@pytest.mark.parametrize("setting", ['mode = "off"', 'write = "off"'])
def test_settings_turn_it_off(gates, reported, setting):
    gates.configure(f"gates.{setting}")
    assert reported(f"{BREAK} a.md") == []
