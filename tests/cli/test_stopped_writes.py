"""A full disk or a kill in the middle of a write loses nothing. A cap on the size of files causes both."""

import json
import resource
import signal
import subprocess
import sys

import pytest

from tests.support.command import bare_environment, plainly

CAP = 200
TEXT = "".join(f"Job {number} doesn't wait; it is late.\n\n" for number in range(20))
stops = pytest.mark.parametrize("is_killed", [False, True], ids=["full disk", "kill"])


@pytest.fixture(autouse=True)
def page(project):
    (project / "a.md").write_text(TEXT)
    return project / "a.md"


def stopped(is_killed, *arguments):
    program = (
        "import signal, sys; from plainly.cli.main import run;"
        f"signal.signal(signal.SIGXFSZ, signal.{'SIG_DFL' if is_killed else 'SIG_IGN'});"
        "sys.exit(run(sys.argv[1:]))"
    )

    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (CAP, CAP))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    command = [sys.executable, "-B", "-c", program, *arguments]
    done = subprocess.run(command, env=bare_environment(), capture_output=True, text=True, preexec_fn=cap_files)
    assert (done.returncode == -signal.SIGXFSZ) == is_killed
    return done


@stops
def test_write_leaves_the_old_text(page, is_killed):
    done = stopped(is_killed, "fix", "--write", "--select", "contraction", "a.md")
    assert page.read_text() == TEXT
    assert is_killed or (done.returncode == 2 and "a.md: cannot write the file" in done.stderr)
    assert plainly("fix", "--write", "--select", "contraction", ".").code == 0
    assert page.read_text() == TEXT.replace("doesn't", "does not")


@stops
def test_a_file_with_a_hard_link_keeps_the_old_text_too(page, is_killed):
    page.with_name("twin").hardlink_to(page)
    stopped(is_killed, "fix", "--write", "--select", "contraction", "a.md")
    assert page.read_text() == TEXT


@pytest.mark.parametrize(
    ("command", "line", "counts"),
    [
        (["fix"], "Fixed 1 finding. Left: 20 errors", {"fixed": 1, "errors": 20}),
        (["rewrite", "--writer", "builtin"], "Errors: 21 -> 20.", {"errors_before": 21, "errors": 20}),
    ],
    ids=["fix", "rewrite"],
)
def test_the_summary_counts_only_the_files_that_got_their_text(project, command, line, counts):
    def run(*options):
        (project / "short.md").write_text("It isn't on.\n")
        done = stopped(False, *command, "--write", "--select", "contraction", *options)
        assert done.returncode == 2
        return done

    told = run().stderr
    assert line in told
    assert "Wrote 1 file." in told
    result = json.loads(run("--format", "json").stdout)
    assert counts.items() <= result["summary"].items()
    assert [file["written"] for file in result["files"]] == [False, True]
    assert [finding["path"] for finding in result["findings"]] == ["a.md"] * 20


@stops
def test_record_leaves_the_session_and_uses_no_attempt(project, is_killed):
    before = plainly("start", "--select", "semicolon", "a.md").json
    (project / "new.md").write_text(TEXT.replace("; it", ". It"))
    done = stopped(is_killed, "record", "new.md")
    assert is_killed or (done.returncode, done.stdout) == (2, "")
    assert plainly("session", "show").json == before
    assert plainly("record", "new.md").json["phase"] == "clean"


@stops
def test_a_cache_write_leaves_no_entry(home, is_killed):
    arguments = ["lint", "--select", "semicolon", "--json", "a.md"]
    right = plainly(*arguments, "--no-cache")
    done = stopped(is_killed, *arguments)
    assert is_killed or (done.returncode, done.stdout) == (right.code, right.out)
    assert [path.suffix for path in (home / ".cache/plainly/findings").iterdir()] == [".tmp"] * is_killed
    assert plainly(*arguments) == right
