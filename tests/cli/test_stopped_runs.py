"""Nothing that the user paid for is lost."""

import signal
import stat
import subprocess
import threading

import pytest

from tests.support.command import PROGRAM_FOLDER, bare_environment, plainly
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.reviews import is_review, review, rewrites_in
from tests.support.scripted_api import Failure, Hang, ScriptedApi

TEXT = "".join(f"Job {number} waits; it stops.\n\n" for number in range(4))
CLEAN = split_semicolons(TEXT)


def answer(request):
    if is_review(request.user):
        return review(request.user)
    return tagged({key: split_semicolons(text) for key, text in passages_in(request.user).items()})


def fail_on(words):
    return lambda request: Failure(400, "no credit") if words in str(passages_in(request.user)) else answer(request)


@pytest.fixture
def api():
    with ScriptedApi(answer) as server:
        yield server


@pytest.fixture
def page(project):
    (project / "page.md").write_text(TEXT)
    return project / "page.md"


@pytest.fixture
def command(api, page):
    writer = ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted"]
    return ["rewrite", "page.md", *writer, "--jobs", "1", "--set", "rewrite.passages-per-request=1"]


def written(api):
    """The passage of each request to the writer."""
    return [key for one in api.requests if not is_review(one.user) for key in passages_in(one.user)]


@pytest.mark.parametrize("flags", [[], ["--fresh"]])
def test_after_an_error_the_same_command_goes_on(api, command, home, flags):
    api.play(fail_on("Job 2"))
    failed = plainly(*command, *flags)
    assert (failed.code, "The same command goes on" in failed.err, "apply this diff" in failed.err) == (2, True, False)
    assert {stat.S_IMODE(file.stat().st_mode) for file in home.glob(".local/state/plainly/answers/*")} == {0o600}

    api.play(answer)
    finished = plainly(*command, *flags)
    assert (finished.code, "Used 4 stored answers" in finished.err) == (0, True)
    assert written(api) == ["p1", "p2", "p3", "p3", "p4"]
    assert [len(rewrites_in(one.user)) for one in api.requests if is_review(one.user)] == [2, 2]
    assert not list(home.glob(".local/state/plainly/answers/*"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_after_a_signal_the_same_command_goes_on(api, command, page, stop):
    reached = threading.Event()
    api.play(lambda request: (reached.set() or Hang()) if request.number == 3 else answer(request))
    with subprocess.Popen([PROGRAM_FOLDER / "plainly", *command, "--write"], env=bare_environment()) as process:
        assert reached.wait(120)
        process.send_signal(stop)
    assert (plainly(*command, "--write").code, page.read_text()) == (0, CLEAN)
    assert written(api) == ["p1", "p2", "p3", "p4", "p4"]


@pytest.mark.parametrize("change", [["--fresh"], ["--model", "other"]])
def test_fresh_or_another_model_takes_no_stored_answer(api, command, change):
    api.play(fail_on("Job 1"))
    plainly(*command)
    api.play(answer)
    plainly(*command, *change)
    assert written(api).count("p1") == 2


def test_a_damaged_answer_is_asked_for_again(api, command, home):
    api.play(fail_on("Job 1"))
    plainly(*command, "--no-review")
    (file,) = home.glob(".local/state/plainly/answers/*")
    file.write_text("{")
    api.play(answer)
    assert (plainly(*command, "--no-review").code, written(api).count("p1")) == (0, 2)


@pytest.mark.parametrize("failure", [[], ["--max-tokens", 1]])
def test_a_run_that_did_not_finish_keeps_the_earlier_preview(api, command, page, failure):
    plainly(*command)
    api.play(answer if failure else fail_on("Job 0"))
    plainly(*command, *failure)
    count = len(api.requests)
    assert (plainly(*command, "--write").code, page.read_text(), len(api.requests)) == (0, CLEAN, count)


def test_write_goes_on_with_a_preview_that_failed(api, command, page):
    api.play(fail_on("Job 0"))
    plainly(*command)
    api.play(answer)
    assert (plainly(*command, "--write").code, page.read_text()) == (0, CLEAN)


def test_two_attempts_with_the_same_request_each_get_an_answer(api, command, page):
    page.write_text("Job 0 waits; it stops.\n")
    api.play(lambda request: "<rewrite>")
    plainly(*command)
    assert (len(api.requests), api.requests[1].user) == (3, api.requests[2].user)


def test_a_writer_that_repairs_nothing_keeps_the_earlier_preview(api, command, page):
    page.write_text(f"It doesn't wait.\n\n{TEXT}")
    plainly(*command)
    api.play(lambda request: "Sorry, the quota is used.")
    assert "This preview is not complete" in plainly(*command).err
    assert (plainly(*command, "--write").code, CLEAN in page.read_text()) == (0, True)


def test_after_a_failure_the_summary_is_short_and_ends_with_the_way_on(api, command, page):
    page.write_text(TEXT + "The log is full; the job fails.\n\n" * 50)
    api.play(fail_on("Job 2"))
    lines = plainly(*command).err.splitlines()
    assert (len(lines) < 30, "goes on" in lines[-2], "no credit" in lines[-1]) == (True, True, True)
