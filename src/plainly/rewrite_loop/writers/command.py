"""The `command` writer: any program that reads a prompt on standard input and prints the answer."""

import shlex
from collections.abc import Mapping

from plainly.errors import PlainlyError
from plainly.files import decode
from plainly.rewrite_loop.writers.answers import TOO_LARGE, secrets_in
from plainly.rewrite_loop.writers.process import GATES_OFF, find_program, run_program
from plainly.rewrite_loop.writers.screening import screened
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Answer, Request, WriterError


class CommandWriter:
    reports_tokens = reports_cost = False

    def __init__(self, settings: WriterSettings, environ: Mapping[str, str]) -> None:
        try:
            words = shlex.split(settings.command or "")
        except ValueError as error:
            raise WriterError(f"Cannot read the writer command: {str(error).lower()}.") from error
        if not words:
            raise WriterError("The command writer needs a program. Give it with --writer-command 'PROGRAM ARGS'.")
        self._secrets = secrets_in(environ, settings)
        # Only the program appears in messages, because an argument or a leading NAME=VALUE can hold a key.
        self._name = f"`{words[0].partition('=')[0]}`"
        program = find_program(words[0], environ)
        if program is None:
            raise WriterError(f"The writer command starts with {self._name}, which is not a program that can run.")
        self._command = [program, *words[1:]]
        self._environ = {**environ, **GATES_OFF}
        self._timeout = settings.timeout

    def write(self, request: Request) -> Answer:
        done = run_program(self._command, f"{request.system}\n\n{request.prompt}", self._environ, self._timeout)
        if done.too_large:
            return Answer("", fault=TOO_LARGE)
        if done.code:
            raise done.failure(self._name, self._secrets)
        try:
            text = decode(done.out, self._name).removeprefix("\ufeff")
        except PlainlyError:
            return Answer("", fault="The answer is not UTF-8 text.")
        return screened(Answer(text), request)
