"""The client of the official SDK, for tests that are not asynchronous. It checks each result against its schema."""

import json
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client

from plainly.cli.settings_options import ConfigLoader
from plainly.servers.mcp.project import Project
from plainly.servers.mcp.server import build_server
from plainly.servers.mcp.worker import Worker


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def ask(self, method, *arguments, **options):
        return self.portal.call(partial(getattr(self.client, method), *arguments, **options))

    def call(self, tool, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def failure(self, tool, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert result.is_error, result.content[0].text
        assert "Internal error" not in result.content[0].text
        return result.content[0].text


@contextmanager
def connected(server=None, **options):
    """By default, to a server in this process and in the working folder, so the language model loads only once."""
    server = server or build_server(Project.enter(None, ConfigLoader(None, {})), Worker())
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, **options)) as client:
        yield Agent(portal, client)
