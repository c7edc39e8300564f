import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.command import PROGRAM_FOLDER, bare_environment, plainly, plainly_program
from tests.support.repository import OLD, save

pytestmark = pytest.mark.usefixtures("project")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the test finds the workers in /proc")

# A code block makes the run large enough for workers, and costs little.
PADDING = f"\n```\n{'x' * 250_000}\n```\n"
LINT = [PROGRAM_FOLDER / "plainly", "lint", "--select", "semicolon", "--jobs", "2"]


def test_workers_give_the_result_of_one_process():
    save({f"{number}.md": f"Job {number} was stopped by the host; it isn't on.\n{PADDING}" for number in range(3)})
    save({"endless.md": "word " * 5000})
    alone = plainly("lint", "--json", "--jobs", "1", "--no-cache")
    assert (len(alone.json["findings"]), len(alone.json["errors"])) == (9, 1)
    assert plainly_program("lint", "--json", "--jobs", "2") == alone


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_missing_model_stops_the_run_with_one_message(jobs):
    save({f"{number}.md": f"Job {number} was stopped by the host.\n{PADDING}" for number in range(3)})
    outcome = plainly_program("lint", "--jobs", jobs, PLAINLY_MODEL="nowhere")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "PLAINLY_MODEL is nowhere" in outcome.err


def threads_of(process_id):
    return len(os.listdir(f"/proc/{process_id}/task"))


@pytest.fixture
def long_run():
    """A run at work, and the ids of its two workers."""
    save({f"{number}.md": f"{OLD}\n" * 20_000 for number in range(8)})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(LINT, env=bare_environment(), text=True, start_new_session=True, **pipes) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        # A worker has its second thread when it is ready. The host of the model has one until a text needs a parse.
        while len(workers := [int(child) for child in children.read_text().split() if threads_of(child) > 1]) < 2:
            assert process.poll() is None
            time.sleep(0.02)
        yield process, workers
        process.kill()


@on_linux
@pytest.mark.parametrize(
    ("send", "number", "code", "message"),
    [
        (os.killpg, signal.SIGINT, 130, "plainly: interrupted."),
        (os.kill, signal.SIGTERM, 130, "plainly: interrupted."),
        (os.kill, signal.SIGKILL, -9, ""),
    ],
)
def test_no_worker_outlives_a_stopped_run(send, number, code, message, long_run):
    process, _ = long_run
    send(process.pid, number)
    out, err = process.communicate(timeout=60)  # The pipes close only when each worker is gone.
    assert (process.returncode, out, err.strip()) == (code, "", message)


@on_linux
def test_a_dead_worker_is_an_error(long_run):
    process, workers = long_run
    os.kill(workers[0], signal.SIGKILL)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (2, "")
    assert err == "plainly: A worker process died, perhaps for lack of memory. Try `--jobs 1`.\n"


def test_a_terminal_gets_a_progress_bar():
    save({"a.md": OLD, "b.md": OLD})
    screen, terminal = pty.openpty()
    with subprocess.Popen(LINT, env=bare_environment(TERM="xterm"), stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while piece := os.read(screen, 4096):
                shown += piece
        os.close(screen)
        assert process.stdout.read().startswith(b"a.md:1:15: error[semicolon]")
    assert b"Linting" in shown
    assert b"2/2" in shown
