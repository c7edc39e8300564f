import json
import os
import select
import shlex
import signal
import subprocess
import threading
import time

import pytest

from plainly.rewrite_loop.writers import stop_all
from plainly.rewrite_loop.writers.answers import TOO_LARGE
from plainly.writer_protocol import Request, WriterError
from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, require_program
from tests.support.scripted_api import DUMMY_KEY
from tests.support.writers import REQUEST, choose


def writer_of(command, timeout=60, **variables):
    return choose(bare_environment(**variables), name="command", command=command, timeout=timeout).writer


@pytest.fixture
def family(tmp_path):
    """A command with a child. Both hold a named pipe open, so its reader sees the end only when both are gone."""
    os.mkfifo(pipe := tmp_path / "pipe")
    return pipe, shlex.join(["sh", "-c", f"exec 3>{shlex.quote(str(pipe))}; sleep 100 & echo started >&3; wait"])


def assert_closed(reader):
    assert subprocess.run(["cat"], stdin=reader, capture_output=True, timeout=30).returncode == 0


def test_the_whole_prompt_goes_to_standard_input():
    request = Request("Rules.", "Größe " * 50_000)
    assert writer_of("cat").write(request).text == f"Rules.\n\n{request.prompt}"


def test_no_shell_reads_the_command(project):
    assert writer_of("echo '$HOME  a' > out; *").write(REQUEST).text == "$HOME  a > out; *\n"
    assert not list(project.iterdir())


def test_the_gates_are_off_in_the_program():
    assert writer_of("printenv PLAINLY_MODE", PLAINLY_MODE="strict").write(REQUEST).text == "off\n"


@pytest.mark.parametrize(
    ("command", "fault"), [(r"printf '\377\376'", "The answer is not UTF-8 text."), ("yes", TOO_LARGE)]
)
def test_nonsense_is_a_failed_attempt(command, fault):
    assert writer_of(command).write(REQUEST).fault == fault


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (
            "sh -c 'echo part; echo bad key $MY_TOKEN >&2; exit 3'",
            "`sh` gave no answer (exit code 3): bad key [hidden].",
        ),
        ("sh -c 'kill -9 $$'", "`sh` was ended by signal 9: no message."),
        ("KEY=hush llm", "The writer command starts with `KEY`, which is not a program that can run."),
        ("llm 'open", "Cannot read the writer command: no closing quotation."),
        (" ", "The command writer needs a program. Give it with --writer-command 'PROGRAM ARGS'."),
    ],
)
def test_a_failure_names_its_cause(command, message):
    with pytest.raises(WriterError) as caught:
        writer_of(command, MY_TOKEN=DUMMY_KEY).write(REQUEST)
    assert str(caught.value) == message


def test_the_timeout_ends_the_children_of_the_program_too(family):
    pipe, command = family
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with pytest.raises(WriterError, match="`sh` gave no answer in 1 s"):
            writer_of(command, timeout=1).write(REQUEST)
        os.set_blocking(reader.fileno(), True)
        assert reader.readline() == "started\n"
        assert_closed(reader)


def test_ctrl_c_ends_the_children_of_the_program_too(family, project):
    pipe, command = family
    (project / "a.md").write_text(text := "It works; you can use it.\n")
    arguments = [PROGRAM_FOLDER / "plainly", "rewrite", "a.md", "--write", "--writer-command", command]
    with subprocess.Popen(arguments, env=bare_environment(), stderr=subprocess.PIPE, text=True) as process:
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
            assert select.select([reader], [], [], 120)[0]
            process.send_signal(signal.SIGINT)
            os.set_blocking(reader.fileno(), True)
            assert_closed(reader)
        assert process.stderr.read().endswith("plainly: interrupted.\n")
    assert process.returncode == 130
    assert (project / "a.md").read_text() == text


@pytest.mark.parametrize(
    ("stop", "outcome"),
    [
        (lambda: signal.pthread_kill(threading.main_thread().ident, signal.SIGINT), KeyboardInterrupt),
        (lambda: threading.Thread(target=stop_all).start(), WriterError),
    ],
    ids=["ctrl-c", "stop_all"],
)
def test_a_stop_while_the_program_starts_ends_it_too(family, monkeypatch, stop, outcome):
    pipe, command = family
    writer = writer_of(command, timeout=20)

    class SlowStart(subprocess.Popen):
        """On a busy machine, the program runs before its parent learns that it started."""

        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            assert select.select([reader], [], [], 60)[0]
            stop()
            time.sleep(0.2)

    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with monkeypatch.context() as patch, pytest.raises(outcome) as caught:
            patch.setattr(subprocess, "Popen", SlowStart)
            writer.write(REQUEST)
        assert "no answer" not in str(caught.value)
        os.set_blocking(reader.fileno(), True)
        assert_closed(reader)


def test_pi_is_a_writer_with_the_command_of_the_manual(api, home, project):
    require_program("pi")
    provider = {"baseUrl": api.openai_url, "api": "openai-completions", "apiKey": DUMMY_KEY, "models": [{"id": "m"}]}
    (home / ".pi" / "agent").mkdir(parents=True)
    (home / ".pi" / "agent" / "models.json").write_text(json.dumps({"providers": {"mock": provider}}))
    (project / "AGENTS.md").write_text("the project notes")
    manual = (ROOT / "docs" / "writers.md").read_text()
    command = "pi -p" + manual.partition("--writer-command 'pi -p")[2].partition("'")[0]
    writer = writer_of(command.replace("PROVIDER/ID", "mock/m"), PI_OFFLINE="1", PI_SKIP_VERSION_CHECK="1")
    assert writer.write(REQUEST).text.strip() == "Done."
    [sent] = api.requests
    assert (sent.user, sent.tools) == (f"{REQUEST.system}\n\n{REQUEST.prompt}", [])
    assert "the project notes" not in sent.text
