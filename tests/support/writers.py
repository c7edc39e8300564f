"""Writers that talk to the scripted API."""

from plainly.rewrite_loop.writers import choose_writer
from plainly.rewrite_loop.writers.claude import ClaudeWriter
from plainly.settings import Settings
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Request
from tests.support.command import require_program
from tests.support.scripted_api import DUMMY_KEY, claude_environment

REQUEST = Request("Follow the rules of “plain” prose.", "<passage>Größe; it should work.</passage>")


def choose(environ, **settings):
    return choose_writer(Settings(writer=WriterSettings(**settings)), environ)


def make_writer(name, api, variables=None, **settings):
    environ = claude_environment(api, OPENAI_BASE_URL=api.openai_url, OPENAI_API_KEY=DUMMY_KEY) | (variables or {})
    if name == "claude":
        require_program("claude")
        return ClaudeWriter(WriterSettings(**settings), environ)  # With no check of the login, which takes time.
    return choose(environ, name=name, **settings).writer
