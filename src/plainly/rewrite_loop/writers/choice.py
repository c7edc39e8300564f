"""Turns the settings into a writer."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from plainly.rewrite_loop.writers.claude import LOG_IN, ClaudeWriter
from plainly.rewrite_loop.writers.command import CommandWriter
from plainly.rewrite_loop.writers.endpoint import ANTHROPIC
from plainly.rewrite_loop.writers.process import find_program
from plainly.settings import Settings
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Writer, WriterError

_ASKED = "You chose this writer"


@dataclass(frozen=True)
class Chosen:
    writer: Writer | None  # None is `builtin`, which the loop runs from the unsafe fixes.
    name: str
    model: str | None
    reason: str  # One sentence for the user.


def choose_writer(settings: Settings, environ: Mapping[str, str] | None = None) -> Chosen:
    """It calls no model. A `WriterError` says what the writer lacks: its program, its login, its key or its URL."""
    options, environ = settings.writer, os.environ if environ is None else environ
    match options.name:
        case "auto":
            return _auto(options, environ)
        case "builtin":
            return Chosen(None, "builtin", None, _reason(_ASKED))
        case "claude":
            claude = ClaudeWriter(options, environ)
            if claude.is_logged_in() is False:
                raise WriterError(f"`claude` is not logged in. {LOG_IN}")
            return Chosen(claude, "claude", claude.model, _reason(_ASKED, claude.payer))
        case "anthropic":
            return _anthropic(options, environ, _ASKED)
        case "openai":
            from plainly.rewrite_loop.writers.openai_api import OpenAIWriter

            openai = OpenAIWriter(options, environ)
            return Chosen(openai, "openai", options.model, _reason(_ASKED, openai.payer))
        case "command":
            return Chosen(CommandWriter(options, environ), "command", options.model, _reason(_ASKED))


def _auto(options: WriterSettings, environ: Mapping[str, str]) -> Chosen:
    if options.command:
        return Chosen(CommandWriter(options, environ), "command", options.model, "You gave a writer command.")
    if options.url:
        raise WriterError("A URL does not say which API it has. Add --writer openai or --writer anthropic.")
    problem = "`claude` is not on PATH"
    if find_program("claude", environ):
        claude = ClaudeWriter(options, environ)
        if logged_in := claude.is_logged_in():
            return Chosen(claude, "claude", claude.model, _reason("`claude` is on PATH", claude.payer))
        problem = "`claude auth status` does not work" if logged_in is None else "`claude` is not logged in"
    if options.key_variable or ANTHROPIC.variable_in(environ):
        return _anthropic(options, environ, problem)
    return Chosen(None, "builtin", None, f"{problem}, and {ANTHROPIC.key_variable} is not set.")


def _anthropic(options: WriterSettings, environ: Mapping[str, str], cause: str) -> Chosen:
    from plainly.rewrite_loop.writers.anthropic_api import AnthropicWriter

    writer = AnthropicWriter(options, environ)
    return Chosen(writer, "anthropic", writer.model, _reason(cause, writer.payer))


def _reason(cause: str, payer: str | None = None) -> str:
    return f"{cause}, and {payer} pays." if payer else f"{cause}."
