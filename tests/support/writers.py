"""Writers that talk to the scripted API."""

import json

from plainly.rewrite_loop.writers import choose_writer
from plainly.rewrite_loop.writers.claude import ClaudeWriter
from plainly.settings import Settings
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Request
from tests.support.command import require_program
from tests.support.scripted_api import DUMMY_KEY, claude_environment

REQUEST = Request("Follow the rules of “plain” prose.", "<passage>Größe; it should work.</passage>")
LONG_REQUEST = Request("Rules.", "The job stops when the queue is full. " * 600)  # 5,400 tokens.


def choose(environ, **settings):
    return choose_writer(Settings(writer=WriterSettings(**settings)), environ)


def make_writer(name, api, variables=None, **settings):
    environ = claude_environment(api, OPENAI_BASE_URL=api.openai_url, OPENAI_API_KEY=DUMMY_KEY) | (variables or {})
    if name == "claude":
        require_program("claude")
        return ClaudeWriter(WriterSettings(**settings), environ)  # With no check of the login, which takes time.
    return choose(environ, name=name, **settings).writer


def save_claude_settings(folder, **settings):
    (folder / ".claude").mkdir(exist_ok=True)
    (folder / ".claude" / "settings.json").write_text(json.dumps(settings))


def save_claude_login(home):
    login = {"accessToken": "token-of-the-login", "expiresAt": 10**14, "scopes": ["user:inference"]}
    (home / ".claude").mkdir(exist_ok=True)
    (home / ".claude" / ".credentials.json").write_text(json.dumps({"claudeAiOauth": login}))


def fake_claude(folder, script):
    """An environment whose `claude` is a shell script, for output that the real one does not give on demand."""
    (folder / "claude").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "claude").chmod(0o755)
    return {"PATH": str(folder)}
