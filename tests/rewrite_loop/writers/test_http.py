"""What only the writers with their own HTTP client do."""

import json
from email.utils import formatdate

import pytest

from plainly.rewrite_loop.writers.answers import REFUSED
from plainly.writer_protocol import Usage, WriterError
from tests.support.scripted_api import Failure, Raw, ScriptedApi
from tests.support.writers import LONG_REQUEST, REQUEST, make_writer

both = pytest.mark.parametrize("name", ["anthropic", "openai"])


def raw(**body):
    return Raw(json.dumps(body).encode())


@both
@pytest.mark.parametrize(("status", "tries"), [(400, 1), (401, 1), (404, 1), (529, 5)])
def test_tries_are_bounded_and_the_sdk_adds_none(api, name, status, tries):
    api.play([Failure(status, headers={"retry-after": "0"})])
    with pytest.raises(WriterError, match=f"status {status}"):
        make_writer(name, api).write(REQUEST)
    assert len(api.requests) == tries


@both
@pytest.mark.parametrize("wait", ["3600", formatdate(2**33, usegmt=True)])
def test_a_wait_past_the_timeout_fails_at_once(api, name, wait):
    api.play([Failure(429, headers={"retry-after": wait}), "Too early."])
    with pytest.raises(WriterError, match=r"asks for a wait of \d{4,} s"):
        make_writer(name, api).write(REQUEST)
    assert len(api.requests) == 1


def test_a_retry_after_that_makes_no_sense_gets_the_usual_pause(api):
    api.play([Failure(429, headers={"retry-after": "soon"}), "Done."])
    assert make_writer("openai", api).write(REQUEST).text == "Done."


@both
def test_a_redirect_does_not_move_the_document(api, name):
    with ScriptedApi() as other:
        api.play(lambda request: Failure(307, headers={"location": other.url + request.path}))
        with pytest.raises(WriterError, match="status 307"):
            make_writer(name, api).write(REQUEST)
    assert other.requests == []


@both
def test_a_message_does_not_show_the_password_of_a_url(api, name):
    api.play([Failure(400)])
    with pytest.raises(WriterError) as caught:
        make_writer(name, api, url=api.url.replace("//", "//me:hush@")).write(REQUEST)
    assert str(caught.value) == f"{api.url} answered with status 400: scripted failure."


def test_anthropic_marks_the_system_prompt_for_the_cache_and_counts_cached_tokens(api):
    content = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "A"}, {"type": "text", "text": "B"}]
    usage = {"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300, "output_tokens": 4}
    api.play([raw(content=content, usage=usage)])
    answer = make_writer("anthropic", api).write(REQUEST)
    assert (answer.text, answer.usage) == ("AB", Usage(321, 4, None))
    assert api.requests[0].body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert "temperature" not in api.requests[0].body


def test_openai_sends_only_what_the_user_set_and_never_the_key_of_anthropic(api):
    make_writer("openai", api, {"OPENAI_API_KEY": ""}).write(REQUEST)
    assert list(api.requests[0].body) == ["messages"]
    assert "authorization" not in api.requests[0].headers


@pytest.mark.parametrize(
    ("message", "text", "fault"),
    [
        ({"content": [{"type": "text", "text": "A"}, {"type": "text", "text": "B"}]}, "AB", None),
        ({"content": [{"type": "thinking", "thinking": [{"text": "Hm."}]}, {"type": "text", "text": "A"}]}, "A", None),
        ({"content": [{"type": "reasoning", "text": "Hm."}, {"text": "A"}]}, "A", None),
        ({"content": [{"type": "refusal", "refusal": "No."}]}, "", REFUSED),
        ({"content": None, "refusal": "No."}, "", REFUSED),
    ],
)
def test_openai_reads_the_forms_that_servers_send(api, message, text, fault):
    api.play([raw(choices=[{"message": message}], usage=None)])
    answer = make_writer("openai", api).write(REQUEST)
    assert (answer.text, answer.fault) == (text, fault)


def test_openai_shows_an_error_that_came_with_status_200(api):
    api.play([raw(error="model not loaded")])
    with pytest.raises(WriterError, match="model not loaded"):
        make_writer("openai", api).write(REQUEST)


@both
@pytest.mark.parametrize(
    "usage", [None, dict.fromkeys(["output_tokens", "completion_tokens", "prompt_tokens_details"])]
)
def test_an_answer_needs_no_counts(api, name, usage):
    api.play([raw(content=[{"type": "text", "text": "A"}], choices=[{"message": {"content": "A"}}], usage=usage)])
    answer = make_writer(name, api).write(REQUEST)
    assert (answer.text, answer.usage) == ("A", Usage())


@pytest.mark.parametrize(
    ("name", "usage"),
    [
        ("anthropic", {"input_tokens": 2048, "cache_read_input_tokens": 4096}),
        ("openai", {"prompt_tokens": 6144, "prompt_tokens_details": {"cached_tokens": 4096}}),
        ("openai", {"prompt_tokens": 2048, "prompt_tokens_details": {"cached_tokens": 4096}}),
    ],
)
def test_tokens_from_a_cache_count_as_read(api, name, usage):
    api.play([raw(content=[], choices=[{"message": {}}], usage=usage)])
    assert make_writer(name, api).write(LONG_REQUEST).usage.input_tokens == 6144


def test_openai_learns_the_name_of_the_limit_from_a_refusal(api):
    refusal = Failure(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
    api.play(lambda request: refusal if "max_tokens" in request.body else "Done.")
    writer = make_writer("openai", api, max_output_tokens=700)
    assert [writer.write(REQUEST).text for _ in range(2)] == ["Done.", "Done."]
    assert [request.body.get("max_completion_tokens") for request in api.requests] == [None, 700, 700]


@pytest.mark.parametrize(("key", "sent"), [("", "my-token"), ("my-key", "my-key")])
def test_anthropic_sends_the_token_if_there_is_no_key(api, key, sent):
    make_writer("anthropic", api, {"ANTHROPIC_API_KEY": key, "ANTHROPIC_AUTH_TOKEN": "my-token"}).write(REQUEST)
    assert [value.split()[-1] for value in api.requests[0].headers.values() if "my-" in value] == [sent]


@both
def test_the_token_does_not_go_to_another_url(api, name, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "my-token")  # The SDK reads the real environment.
    with ScriptedApi() as other:
        variables = {"ANTHROPIC_API_KEY": "", "ANTHROPIC_AUTH_TOKEN": "my-token"}
        make_writer(name, api, variables, url=other.url).write(REQUEST)
    assert "my-token" not in str(other.requests[0].headers)
