import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from plainly.linting.early_start import cores
from tests.support.command import PROGRAM_FOLDER, bare_environment, plainly, plainly_program
from tests.support.repository import commit, git, save

pytestmark = [
    pytest.mark.usefixtures("project"),
    pytest.mark.skipif(sys.platform != "linux", reason="only there the model has a host"),
]

# Large enough for workers, and small enough to be read ahead.
PADDING = f"\n```\n{'x' * 25_000}\n```\n"


def pages(sentence):
    return {f"{number}.md": f"Job {number} {sentence}\n{PADDING}" for number in range(4)}


@pytest.fixture(params=[["--jobs", "2"], []], ids=["late host", "early host"])
def jobs(request):
    if not request.param and cores() < 2:
        pytest.skip("the machine has one core")
    return request.param


def imports_of_spacy(*arguments):
    outcome = plainly_program("lint", "--json", *arguments, PYTHONPROFILEIMPORTTIME="1")
    return outcome, [line.rpartition("|")[2].strip() for line in outcome.err.splitlines()].count("spacy")


def test_documents_that_were_read_ahead_give_the_result_of_one_process(jobs):
    save(pages("was stopped by the host. Log the error if it is failing."))
    save({"endless.md": "word " * 5000})
    alone = plainly("lint", "--json", "--jobs", "1", "--no-cache")
    assert (len(alone.json["findings"]), len(alone.json["errors"])) == (12, 1)
    assert plainly_program("lint", "--json", *jobs) == alone


@pytest.mark.parametrize(
    ("sentence", "arguments"), [("runs; it stops.", []), ("was stopped; it is off.", ["--select", "semicolon"])]
)
def test_workers_that_need_no_parse_do_not_load_spacy(sentence, arguments, jobs):
    save(pages(sentence))
    outcome, loads = imports_of_spacy(*arguments, *jobs)
    assert (len(outcome.json["findings"]), loads) == (4, 0)


def test_one_load_serves_each_worker_and_the_earlier_versions(jobs):
    git("init")
    commit(pages("was stopped by the host."))
    save(pages("was stopped by the host.\n\nThe file was deleted by the job."))
    outcome, loads = imports_of_spacy("--diff", "HEAD", *jobs)
    assert ([finding["line"] for finding in outcome.json["findings"]], loads) == ([3] * 4, 1)


def test_a_damaged_model_stops_the_run_with_one_message(jobs):
    save(pages("was stopped by the host.") | {"model/config.cfg": ""})
    outcome = plainly_program("lint", *jobs, PLAINLY_MODEL="model")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "is damaged" in outcome.err


@pytest.fixture
def parsing_run():
    """A run at work, and the server that its host forked."""
    text = "\n\n".join(f"Job {number} was stopped by the host." for number in range(2000))
    save({f"{number}.md": text.replace("Job", f"Job {number},") for number in range(20)})
    command = [PROGRAM_FOLDER / "plainly", "lint", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=bare_environment(), text=True, start_new_session=True, **pipes) as process:
        main = psutil.Process(process.pid)
        while not (servers := [one for one in main.children(recursive=True) if one.ppid() != main.pid]):
            assert process.poll() is None
            time.sleep(0.05)
        while servers[0].num_threads() < 2:
            time.sleep(0.02)
        yield process, servers[0]
        process.kill()


@pytest.mark.parametrize(("number", "code", "message"), [(signal.SIGTERM, 130, "plainly: interrupted."), (9, -9, "")])
def test_no_server_outlives_a_stopped_run(number, code, message, parsing_run):
    process, _ = parsing_run
    os.kill(process.pid, number)
    out, err = process.communicate(timeout=60)  # The pipes close only when each process is gone.
    assert (process.returncode, out, err.strip()) == (code, "", message)


def test_a_dead_server_is_an_error(parsing_run):
    process, server = parsing_run
    server.kill()
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (2, "")
    assert err == "plainly: A worker process died, perhaps for lack of memory. Try `--jobs 1`.\n"
