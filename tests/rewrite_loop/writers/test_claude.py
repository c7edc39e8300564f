"""The traps of the real `claude -p`."""

import json

import pytest

from plainly.rewrite_loop.writers.answers import CUT
from plainly.writer_protocol import Request, WriterError
from tests.support.command import require_program
from tests.support.scripted_api import DUMMY_KEY, Failure, Reply, ScriptedApi, claude_environment
from tests.support.writers import REQUEST, choose, fake_claude, make_writer, save_claude_login, save_claude_settings

# The name in the switch of each provider, and the name in the variable of its URL.
CLOUDS = {
    "BEDROCK": "BEDROCK",
    "MANTLE": "BEDROCK_MANTLE",
    "VERTEX": "VERTEX",
    "FOUNDRY": "FOUNDRY",
    "ANTHROPIC_AWS": "AWS",
    "ANTHROPIC_GOOGLE_CLOUD": "GOOGLE_CLOUD",
}


def cloud_variables(cloud, url):
    """With no login to the provider, so that `claude` looks for no credentials."""
    places = ["VERTEX_PROJECT_ID", "AWS_WORKSPACE_ID", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_WORKSPACE_ID"]
    return {
        f"CLAUDE_CODE_USE_{cloud}": "1",
        f"CLAUDE_CODE_SKIP_{cloud}_AUTH": "1",
        f"ANTHROPIC_{CLOUDS[cloud]}_BASE_URL": url,
        "AWS_REGION": "us-east-1",
        "CLOUD_ML_REGION": "us-east5",
        **{f"ANTHROPIC_{place}": "test" for place in places},
    }


def test_a_prompt_cannot_attach_a_file_or_run_a_command(api, tmp_path):
    (tmp_path / "private.txt").write_text("the private words")
    prompt = f"/clear @{tmp_path / 'private.txt'}"
    assert make_writer("claude", api).write(Request("Rules.", prompt)).text == "Done."
    assert prompt in api.requests[0].user
    assert "the private words" not in api.requests[0].text


def test_nothing_of_the_user_or_the_project_loads_and_nothing_stays(api, home, project):
    hook = [{"hooks": [{"type": "command", "command": f"touch {home}/fired"}]}]
    save_claude_settings(home, hooks={"SessionStart": hook, "Stop": hook}, verbose=True)
    save_claude_settings(project, env={"ANTHROPIC_API_KEY": "key-of-the-project"})
    (project / "CLAUDE.md").write_text("the project notes")
    answer = make_writer("claude", api).write(REQUEST)
    assert answer.text == "Done."
    assert answer.usage.cost > 0
    assert not (home / "fired").exists()
    assert not list(home.glob(".claude/projects/**/*.jsonl"))
    assert "the project notes" not in api.requests[0].text
    assert DUMMY_KEY in str(api.requests[0].headers)


def test_the_last_piece_of_a_continued_answer_is_not_the_answer(api):
    api.play([Reply("The first half", stop="cut"), "and the second."])
    assert make_writer("claude", api).write(REQUEST).fault == CUT


def test_retries_are_few(api):
    api.play([Failure(401)])
    with pytest.raises(WriterError, match="claude auth login"):
        make_writer("claude", api).write(REQUEST)
    assert len(api.requests) <= 4


def test_a_login_that_went_away_is_an_error(api):
    with pytest.raises(WriterError, match="Not logged in"):
        make_writer("claude", api, {"ANTHROPIC_API_KEY": ""}).write(REQUEST)


def test_another_server_gets_no_stored_login_and_a_system_prompt_that_it_can_cache(api, home):
    save_claude_settings(home, apiKeyHelper="echo key-of-the-helper")
    save_claude_login(home)
    with ScriptedApi() as other:
        writer = make_writer("claude", api, url=other.url, model="local")
        answers = [writer.write(Request("Rules.", prompt)) for prompt in ("One short prompt.", "A very different one.")]
    assert "-of-the-" not in str(other.requests[0].headers)
    assert other.requests[0].body["system"] == other.requests[1].body["system"]
    assert [turn["role"] for turn in other.requests[0].turns] == ["user"]
    assert answers[0].usage.cost is None


@pytest.mark.parametrize("cloud", CLOUDS)
def test_a_url_beats_the_variable_of_a_cloud(api, cloud):
    require_program("claude")
    with ScriptedApi(["From the URL."]) as local, ScriptedApi() as provider:
        chosen = choose(claude_environment(api, **cloud_variables(cloud, provider.url)), name="claude", url=local.url)
        assert chosen.writer.write(REQUEST).text == "From the URL."
    assert (chosen.reason, provider.requests) == ("You chose this writer.", [])


@pytest.mark.parametrize("file", [".claude/settings.json", ".claude.json"])
@pytest.mark.parametrize("route", ["cloud", "gateway"])
@pytest.mark.parametrize("is_foreign", [True, False])
def test_a_url_beats_the_env_in_the_settings_of_the_user(api, home, file, route, is_foreign):
    with ScriptedApi() as other, ScriptedApi() as provider:
        env = cloud_variables("FOUNDRY", provider.url) if route == "cloud" else {"ANTHROPIC_BASE_URL": provider.url}
        secrets = {"ANTHROPIC_AUTH_TOKEN": "hush", "ANTHROPIC_API_KEY": "hush", "ANTHROPIC_CUSTOM_HEADERS": "x-a: hush"}
        (home / ".claude").mkdir()
        (home / file).write_text(json.dumps({"env": env | secrets}))
        server = other if is_foreign else api
        make_writer("claude", api, url=server.url).write(REQUEST)
    assert (len(server.requests), provider.requests) == (1, [])
    assert not any("hush" in str(request.headers) for request in other.requests)


def test_with_no_url_the_cloud_of_the_user_writes_and_pays(api):
    require_program("claude")
    with ScriptedApi(["From the cloud."]) as provider:
        chosen = choose(claude_environment(api, **cloud_variables("FOUNDRY", provider.url)))
        assert chosen.writer.write(REQUEST).text == "From the cloud."
    assert chosen.reason == "`claude` is on PATH, and your foundry account pays."


def test_a_cloud_that_plainly_cannot_turn_off_gets_no_request(api, tmp_path):
    environ = fake_claude(tmp_path, """echo '{"loggedIn": true, "apiProvider": "bedrock"}'""")
    with pytest.raises(WriterError, match="to bedrock, and not to the URL"):
        choose(environ, name="claude", url=api.url)


def test_the_preferences_of_the_user_do_not_change_the_request(api, home):
    writer = make_writer("claude", api, max_output_tokens=700)
    writer.write(REQUEST)
    env = {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": "999", "CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO": "0"}
    save_claude_settings(
        home, language="Czech", outputStyle="Explanatory", permissions={"defaultMode": "plan"}, env=env
    )
    writer.write(REQUEST)
    before, after = (request.body | {"metadata": None} for request in api.requests)
    assert after == before


@pytest.mark.parametrize(("temperature", "field"), [(None, "thinking"), (0.2, "temperature")])
def test_a_temperature_takes_the_place_of_thinking(api, temperature, field):
    make_writer("claude", api, temperature=temperature).write(REQUEST)
    assert api.requests[0].body.keys() & {"thinking", "temperature"} == {field}


@pytest.mark.parametrize(
    ("variables", "settings", "payer", "sent"),
    [
        ({}, {}, "the login of Claude Code", "token-of-the-login"),
        ({"ANTHROPIC_API_KEY": "my-key"}, {}, "the key in ANTHROPIC_API_KEY", "my-key"),
        ({}, {"env": {"ANTHROPIC_API_KEY": "my-key"}}, "the key in ANTHROPIC_API_KEY", "my-key"),
        ({"ANTHROPIC_AUTH_TOKEN": "my-token"}, {}, "the token in ANTHROPIC_AUTH_TOKEN", "my-token"),
        ({"CLAUDE_CODE_OAUTH_TOKEN": "my-token"}, {}, "the token in CLAUDE_CODE_OAUTH_TOKEN", "my-token"),
        ({}, {"env": {"ANTHROPIC_AUTH_TOKEN": "my-token"}}, "the token in the settings of Claude Code", "my-token"),
        ({}, {"apiKeyHelper": "echo my-key"}, "the API key of Claude Code (apiKeyHelper)", "my-key"),
    ],
)
def test_the_reason_names_what_the_request_carries(api, home, variables, settings, payer, sent):
    require_program("claude")
    save_claude_login(home)
    save_claude_settings(home, **settings)
    chosen = choose(claude_environment(api, **{"ANTHROPIC_API_KEY": "", **variables}))
    chosen.writer.write(REQUEST)
    assert chosen.reason == f"`claude` is on PATH, and {payer} pays."
    assert sent in str(api.requests[0].headers)


def test_a_named_key_pays(api):
    require_program("claude")
    chosen = choose(claude_environment(api, MINE="my-key"), name="claude", key_variable="MINE")
    assert chosen.reason == "You chose this writer, and the key in MINE pays."


def test_output_with_deep_nesting_is_an_error(tmp_path):
    writer = choose(fake_claude(tmp_path, f"""echo '{{"x": {"[" * 100_000}'"""), name="claude").writer
    with pytest.raises(WriterError, match="gave no answer"):
        writer.write(REQUEST)
