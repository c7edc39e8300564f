"""The traps of the real `claude -p`."""

import json

import pytest

from plainly.rewrite_loop.writers.answers import CUT
from plainly.writer_protocol import Request, WriterError
from tests.support.scripted_api import DUMMY_KEY, Failure, Reply, ScriptedApi
from tests.support.writers import REQUEST, make_writer


def save_settings(folder, **settings):
    (folder / ".claude").mkdir()
    (folder / ".claude" / "settings.json").write_text(json.dumps(settings))


def test_a_prompt_cannot_attach_a_file_or_run_a_command(api, tmp_path):
    (tmp_path / "private.txt").write_text("the private words")
    prompt = f"/clear @{tmp_path / 'private.txt'}"
    assert make_writer("claude", api).write(Request("Rules.", prompt)).text == "Done."
    assert prompt in api.requests[0].user
    assert "the private words" not in api.requests[0].text


def test_nothing_of_the_user_or_the_project_loads_and_nothing_stays(api, home, project):
    hook = [{"hooks": [{"type": "command", "command": f"touch {home}/fired"}]}]
    save_settings(home, hooks={"SessionStart": hook, "Stop": hook}, verbose=True)
    save_settings(project, env={"ANTHROPIC_API_KEY": "key-of-the-project"})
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
    save_settings(home, apiKeyHelper="echo key-of-the-helper")
    login = {"accessToken": "token-of-the-login", "expiresAt": 10**14, "scopes": ["user:inference"]}
    (home / ".claude" / ".credentials.json").write_text(json.dumps({"claudeAiOauth": login}))
    with ScriptedApi() as other:
        writer = make_writer("claude", api, url=other.url, model="local")
        answers = [writer.write(Request("Rules.", prompt)) for prompt in ("One short prompt.", "A very different one.")]
    assert "-of-the-" not in str(other.requests[0].headers)
    assert other.requests[0].body["system"] == other.requests[1].body["system"]
    assert [turn["role"] for turn in other.requests[0].turns] == ["user"]
    assert answers[0].usage.cost is None
