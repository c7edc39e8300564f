from typing import get_args

import click
import pytest
from anthropic.types import Model
from click.testing import CliRunner

from plainly.cli.writer_options import writer_options
from plainly.writer_protocol import WriterError
from tests.support.command import require_program
from tests.support.scripted_api import DUMMY_KEY, claude_environment
from tests.support.writers import choose, fake_claude


@pytest.fixture
def no_programs(tmp_path):
    return {"PATH": str(tmp_path)}


def test_auto_takes_claude_if_it_is_logged_in_and_calls_no_model(api):
    require_program("claude")
    chosen = choose(claude_environment(api))
    assert (chosen.name, chosen.model) == ("claude", "sonnet")
    assert api.requests == []


def test_claude_without_a_login(api):
    require_program("claude")
    environ = claude_environment(api, ANTHROPIC_API_KEY="")
    chosen = choose(environ)
    assert (chosen.writer, chosen.name) == (None, "builtin")
    assert chosen.reason == "`claude` is not logged in, and ANTHROPIC_API_KEY is not set."
    with pytest.raises(WriterError, match="claude auth login"):
        choose(environ, name="claude")


@pytest.mark.parametrize("variable", ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"])
def test_auto_takes_the_api_with_a_key_and_no_claude(api, no_programs, variable):
    chosen = choose({"ANTHROPIC_BASE_URL": api.url, variable: DUMMY_KEY} | no_programs)
    assert (chosen.name, chosen.reason) == ("anthropic", f"`claude` is not on PATH, and the key in {variable} pays.")
    assert chosen.model in get_args(get_args(Model)[0])


def test_auto_passes_over_a_claude_that_does_not_work(tmp_path):
    environ = fake_claude(tmp_path, "echo unknown option >&2; exit 1")
    assert choose(environ).reason == "`claude auth status` does not work, and ANTHROPIC_API_KEY is not set."


def test_auto_takes_a_command_that_the_user_gave():
    assert choose({}, command="cat").name == "command"


@pytest.mark.parametrize(
    ("settings", "variables", "message"),
    [
        ({"name": "claude"}, {}, "not on PATH"),
        ({"name": "anthropic"}, {"OPENAI_API_KEY": DUMMY_KEY}, "needs a key in ANTHROPIC_API_KEY"),
        ({"name": "anthropic"}, {"ANTHROPIC_API_KEY": "one\ntwo"}, "has a line break"),
        ({"name": "anthropic"}, {"ANTHROPIC_BASE_URL": "nowhere"}, "ANTHROPIC_BASE_URL is not valid"),
        ({"name": "anthropic", "key_variable": DUMMY_KEY}, {}, "must name an environment variable"),
        ({"name": "openai"}, {"ANTHROPIC_API_KEY": DUMMY_KEY}, "needs a server in --writer-url"),
        ({"name": "openai"}, {"OPENAI_API_KEY": DUMMY_KEY}, "needs the name of a model"),
        ({"name": "openai", "url": "localhost:11434"}, {}, "must look like"),
        ({"name": "openai", "url": "http://localhost:port"}, {}, "must look like"),
        ({"url": "http://localhost:11434"}, {}, "Add --writer openai"),
    ],
)
def test_a_writer_that_cannot_work_says_what_it_lacks(no_programs, settings, variables, message):
    with pytest.raises(WriterError, match=message) as caught:
        choose(no_programs | variables, **settings)
    assert DUMMY_KEY not in str(caught.value)


@click.command()
@writer_options
def flags_of(writer_flags):
    return writer_flags


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [
        ("", {}),
        ("--writer openai --model m", {"writer.name": "openai", "writer.model": "m"}),
        ("--writer-url u --timeout 2", {"writer.url": "u", "writer.timeout": 2}),
        ("--writer-command cat", {"writer.name": "command", "writer.command": "cat"}),
    ],
)
def test_flags_become_settings_keys(arguments, flags):
    assert flags_of.main(arguments.split(), standalone_mode=False) == flags


@pytest.mark.parametrize("arguments", ["--writer claude --writer-command cat", "--timeout 0", "--writer gpt"])
def test_wrong_flags_are_a_usage_error(arguments):
    assert CliRunner().invoke(flags_of, arguments).exit_code == 2
