"""Each proxy here is on loopback, and it answers for the name `model.invalid` by itself."""

import os
import socket

import pytest

from plainly.errors import PlainlyError
from plainly.rewrite_loop.writers import exchange
from plainly.settings.proxies import local_host, proxy_note
from plainly.writer_protocol import WriterError
from tests.support.scripted_api import Failure, ScriptedApi, socks_proxy
from tests.support.writers import REQUEST, make_writer, save_claude_settings

both = pytest.mark.parametrize("name", ["anthropic", "openai"])
REMOTE = "http://model.invalid"


@pytest.fixture(autouse=True)
def no_proxy_of_the_machine(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def one_try(monkeypatch):
    monkeypatch.setattr(exchange, "_MOST_TRIES", 1)


@pytest.mark.parametrize("name", ["anthropic", "openai", "claude"])
@pytest.mark.parametrize("variable", ["HTTP_PROXY", "https_proxy", "ALL_PROXY"])
@pytest.mark.parametrize("by_flag", [True, False])
def test_a_server_on_this_machine_needs_no_proxy(api, name, variable, by_flag, monkeypatch):
    with ScriptedApi([Failure(403)]) as proxy, ScriptedApi() as other:
        monkeypatch.setenv(variable, proxy.url)
        variables = {variable: proxy.url, "no_proxy": "other.invalid"}
        assert make_writer(name, api, variables, url=other.url if by_flag else None).write(REQUEST).text == "Done."
    assert proxy.requests == []


def test_a_proxy_in_the_settings_of_claude_does_not_get_a_local_request(api, home):
    with ScriptedApi([Failure(403)]) as proxy:
        save_claude_settings(home, env={"HTTP_PROXY": proxy.url, "NO_PROXY": "other.invalid"})
        assert make_writer("claude", api, url=api.url).write(REQUEST).text == "Done."
    assert proxy.requests == []


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.", "llm.localhost", "127.0.0.2", "[::1]", "0.0.0.0"])
def test_the_names_of_this_machine(host):
    assert local_host(f"http://{host}:11434/v1") == host.lower().strip("[]")


@pytest.mark.parametrize("url", ["http://localhost.invalid", "http://127.0.0.1.invalid", "http://[", ""])
def test_other_names(url):
    assert local_host(url) is None


@both
@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_socks_proxy_carries_the_request(api, name, scheme, monkeypatch):
    with socks_proxy(api.server) as address:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
        assert make_writer(name, api, url=REMOTE).write(REQUEST).text == "Done."
    assert api.requests[0].headers["host"] == "model.invalid"


@both
def test_a_proxy_that_does_not_speak_socks_is_named(api, name, monkeypatch, one_try):
    with socks_proxy(None) as address:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{address}")
        with pytest.raises(WriterError, match=r"connection to http://model\.invalid failed.*proxy in ALL_PROXY"):
            make_writer(name, api, url=REMOTE).write(REQUEST)


@both
def test_a_proxy_that_is_down_is_named(api, name, monkeypatch, one_try):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(WriterError, match="proxy in HTTP_PROXY"):
            make_writer(name, api, url=REMOTE).write(REQUEST)


@both
@pytest.mark.parametrize("status", [403, 407])
def test_a_proxy_that_blocks_is_named(api, name, status, monkeypatch):
    api.play([Failure(status)])
    monkeypatch.setenv("HTTP_PROXY", api.url)
    with pytest.raises(WriterError, match=r"proxy in HTTP_PROXY.*add model\.invalid to NO_PROXY"):
        make_writer(name, api, url=REMOTE).write(REQUEST)


def test_a_proxy_that_the_request_does_not_use_gets_no_blame(api, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", api.url)
    monkeypatch.setenv("NO_PROXY", "model.invalid")
    assert [proxy_note(url) for url in (REMOTE, "https://other.invalid", api.url)] == ["", "", ""]


@both
@pytest.mark.parametrize("proxy", ["socks4://me:hush@127.0.0.1:1", "http://me:hush@127.0.0.1:port"])
def test_a_wrong_proxy_is_named_and_does_not_stop_a_local_request(api, name, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(PlainlyError, match="proxy in ALL_PROXY is not valid") as caught:
        make_writer(name, api, url=REMOTE)
    assert "hush" not in str(caught.value)
    assert make_writer(name, api).write(REQUEST).text == "Done."
