"""What each writer that calls a model API must do, with the real SDK and the real `claude` program."""

import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from plainly.rewrite_loop.writers import stop_all
from plainly.rewrite_loop.writers.answers import CUT, MOST_ANSWER_BYTES, REFUSED, TOO_LARGE
from plainly.writer_protocol import Request, WriterError
from tests.support.scripted_api import (
    DUMMY_KEY,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    Drop,
    Failure,
    Hang,
    Raw,
    Reply,
    ScriptedApi,
)
from tests.support.writers import LONG_REQUEST, REQUEST, make_writer

AT_ONCE = {"retry-after": "0"}


@pytest.fixture(params=["anthropic", "openai", "claude"])
def name(request):
    return request.param


def test_the_request_goes_out_and_the_answer_comes_back(api, name):
    api.play(["Größe: “plain” 🙂\n\nSecond."])
    answer = make_writer(name, api, model="some-model", temperature=0.25, max_output_tokens=700).write(REQUEST)
    assert (answer.text, answer.fault) == ("Größe: “plain” 🙂\n\nSecond.", None)
    assert (answer.usage.input_tokens, answer.usage.output_tokens) == (INPUT_TOKENS, OUTPUT_TOKENS)
    [sent] = api.requests
    assert REQUEST.system in sent.system
    assert REQUEST.prompt in sent.user
    assert sent.tools == []
    assert DUMMY_KEY in str(sent.headers)
    assert [sent.body[key] for key in ("model", "temperature", "max_tokens")] == ["some-model", 0.25, 700]


@pytest.mark.parametrize(("stop", "fault"), [("cut", CUT), ("refused", REFUSED)])
def test_a_cut_or_refused_answer_is_a_failed_attempt_that_still_costs(api, name, stop, fault):
    api.play([Reply("Half of", stop=stop)])
    answer = make_writer(name, api).write(REQUEST)
    assert answer.fault == fault
    assert answer.usage.output_tokens >= OUTPUT_TOKENS


def test_an_answer_has_a_size_limit(api, name):
    api.play(["word " * (MOST_ANSWER_BYTES // 4)])
    answer = make_writer(name, api).write(REQUEST)
    assert (answer.text, answer.fault) == ("", TOO_LARGE)


def test_passing_failures_get_another_try(api, name):
    api.play([Failure(429, headers=AT_ONCE), Failure(529, headers=AT_ONCE), Failure(503, headers=AT_ONCE), "Whole."])
    assert make_writer(name, api).write(REQUEST).text == "Whole."
    assert len(api.requests) == 4


def test_a_lost_connection_gets_another_try(api, name):
    api.play([Drop(), "Whole."])
    assert make_writer(name, api).write(REQUEST).text == "Whole."


def test_a_connection_lost_midway_never_gives_a_part_as_the_answer(api, name):
    api.play([Drop(midway="The first part. " * 200), "Whole."])
    answer = make_writer(name, api).write(REQUEST)
    assert (answer.text, answer.fault) in [("Whole.", None), ("", CUT)]


@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_failure_names_its_cause_and_hides_the_key(api, name, status, caplog):
    caplog.set_level(logging.DEBUG, "plainly")
    api.play([Failure(status, f"no luck for {DUMMY_KEY} today", AT_ONCE)])
    with pytest.raises(WriterError, match=rf"{status}.*no luck for \[hidden\] today") as caught:
        make_writer(name, api, {"CLAUDE_CODE_MAX_RETRIES": "0"}).write(REQUEST)
    assert DUMMY_KEY not in f"{caught.value} {caplog.text}"


def test_nonsense_from_the_server_is_an_error(api, name):
    api.play([Raw(b"<html>\x1b[2J\xff Welcome</html>", "text/html")])
    with pytest.raises(WriterError) as caught:
        make_writer(name, api, {"CLAUDE_CODE_MAX_RETRIES": "0"}).write(REQUEST)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("trickle", [False, True])
def test_the_timeout_ends_a_request(api, name, trickle):
    api.play([Hang(trickle)])
    with pytest.raises(WriterError, match=r"no answer in 0\.5 s"):
        make_writer(name, api, timeout=0.5).write(REQUEST)


def test_stop_all_frees_a_thread_that_waits(api, name):
    api.play([Hang()])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(make_writer(name, api, timeout=60).write, REQUEST)
        assert api.called.wait(60)
        stop_all()
        with pytest.raises(WriterError, match="stopped"):
            waiting.result()


def test_threads_get_their_own_answers(api, name):
    api.play(lambda request: request.user.split()[-1].upper())
    writer = make_writer(name, api)
    with ThreadPoolExecutor() as pool:
        answers = pool.map(writer.write, [Request("Rules.", f"Say {word}") for word in ("one", "two")])
    assert [answer.text for answer in answers] == ["ONE", "TWO"]


def test_the_key_of_the_provider_does_not_go_to_another_url(api, name, monkeypatch):
    others = {"ANTHROPIC_AUTH_TOKEN": DUMMY_KEY, "ANTHROPIC_CUSTOM_HEADERS": f"x-gateway: {DUMMY_KEY}"}
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", others["ANTHROPIC_CUSTOM_HEADERS"])
    variables = {**others, "CLAUDE_CODE_OAUTH_TOKEN": DUMMY_KEY, "CLAUDE_CODE_MAX_RETRIES": "0"}
    with ScriptedApi([Failure(401)]) as other, pytest.raises(WriterError, match=r"sent no key.*writer\.key-variable"):
        make_writer(name, api, variables, url=other.url).write(REQUEST)
    assert api.requests == []
    assert DUMMY_KEY not in str(other.requests[0].headers)


def test_a_named_key_goes_to_another_url_and_prices_give_the_cost(api, name):
    settings = {"key_variable": "MINE", "input_price": 2.0, "output_price": 10.0}
    with ScriptedApi() as other:
        answer = make_writer(name, api, {"MINE": "my-own-key\n"}, url=f"{other.url}/v1/", **settings).write(REQUEST)
    assert "my-own-key" in str(other.requests[0].headers)
    assert DUMMY_KEY not in str(other.requests[0].headers)
    assert answer.usage.cost == pytest.approx(0.0004)


def test_reasoning_in_front_of_the_answer_goes(api, name):
    api.play(["A draft.\n</think>\n\nThe answer."])
    assert make_writer(name, api).write(REQUEST).text == "The answer."


def test_a_null_count_does_not_spoil_the_answer(api, name):
    api.play([Reply("Done.", input_tokens=None)])
    answer = make_writer(name, api).write(REQUEST)
    assert (answer.text, answer.usage.input_tokens) == ("Done.", 0)


@pytest.mark.parametrize("status", [200, 400])
def test_json_with_deep_nesting_is_an_error(api, name, status):
    api.play([Raw(b'{"x": %s%s}' % (b"[" * 100_000, b"]" * 100_000), status=status)])
    with pytest.raises(WriterError):
        make_writer(name, api, {"CLAUDE_CODE_MAX_RETRIES": "0"}).write(REQUEST)


def test_a_request_that_the_server_cut_stops_the_writer(api, name):
    api.play([Reply("A guess.", input_tokens=2050)])
    with pytest.raises(WriterError, match=r"cut the request.*OLLAMA_CONTEXT_LENGTH"):
        make_writer(name, api).write(LONG_REQUEST)
