"""The `claude` writer: `claude -p`, on the login that Claude Code already has."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec

from plainly.rewrite_loop.writers.answers import CUT, REFUSED, TOO_LARGE, MessageUsage, priced, quote, secrets_in
from plainly.rewrite_loop.writers.endpoint import ANTHROPIC, PLACEHOLDER_KEY, find_endpoint
from plainly.rewrite_loop.writers.process import GATES_OFF, Finished, find_program, run_program
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Answer, Request, Usage, WriterError

DEFAULT_MODEL = "sonnet"

# No tools, hooks, plugins, memory files or saved session. `--bare` does much the same, but it also drops the login.
_TEXT_ONLY = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"]
_WITHOUT_LOGIN = ["--bare", "--setting-sources", ""]
_CREDENTIALS = ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_OAUTH_TOKEN")
_LOGIN_SECONDS = 30

LOG_IN = "Run `claude auth login`."
FOR_OTHER_SERVERS = {
    # That line opens the system prompt and differs for each request, so a server could not reuse the rest.
    "CLAUDE_CODE_ATTRIBUTION_HEADER": "0",
    # The chat templates of other models refuse or drop a system message in the middle of a conversation.
    "CLAUDE_CODE_MODEL_CAPABILITIES": "-mid_conv_system",
}


class _Status(msgspec.Struct, rename="camel"):
    logged_in: bool


class _Result(msgspec.Struct):
    """The field `subtype` is of no use: it says "success" for a failure too."""

    type: Literal["result"]
    result: str = ""
    is_error: bool = False
    api_error: str | None = None
    api_error_status: int | None = None
    stop_reason: str | None = None
    num_turns: int = 1
    usage: MessageUsage = msgspec.field(default_factory=MessageUsage)
    total_cost_usd: float | None = None


class ClaudeWriter:
    def __init__(self, settings: WriterSettings, environ: Mapping[str, str]) -> None:
        program = find_program("claude", environ)
        if program is None:
            raise WriterError("`claude` is not on PATH. Install Claude Code, or choose another writer with --writer.")
        self.model = settings.model or DEFAULT_MODEL
        self._program, self._settings, self._secrets = program, settings, secrets_in(environ, settings)
        self._environ = _environment(settings, environ)
        self._flags = [*_TEXT_ONLY, "--no-session-persistence", f"--model={self.model}", "--output-format", "json"]
        self._key_advice, self._is_foreign = f"Check the login or the key of Claude Code. {LOG_IN}", False
        if settings.url or settings.key_variable:
            self._redirect()

    def _redirect(self) -> None:
        endpoint = find_endpoint(ANTHROPIC, self._settings, self._environ)
        self._environ[ANTHROPIC.url_variable] = endpoint.url.removesuffix("/v1")
        self._is_foreign = endpoint.is_foreign
        if endpoint.is_foreign:
            self._environ |= FOR_OTHER_SERVERS
        if endpoint.is_foreign or self._settings.key_variable:
            self._flags += _WITHOUT_LOGIN
            self._environ = {name: value for name, value in self._environ.items() if name not in _CREDENTIALS}
            self._environ[ANTHROPIC.key_variable] = endpoint.key or PLACEHOLDER_KEY
            self._key_advice = endpoint.key_advice

    def is_logged_in(self) -> bool | None:
        """It calls no model. None means that `claude` did not say, as a version that is too old does not."""
        with TemporaryDirectory(prefix="plainly-") as folder:
            command = [self._program, "--safe-mode", "auth", "status"]
            try:
                done = run_program(command, "", self._environ, _LOGIN_SECONDS, folder)
                return msgspec.json.decode(done.out, type=_Status).logged_in
            except (WriterError, msgspec.DecodeError, UnicodeDecodeError):
                return None

    def write(self, request: Request) -> Answer:
        # A prompt that starts with a slash runs as a command of Claude Code.
        prompt = f"<request>\n{request.prompt}\n</request>" if request.prompt.lstrip()[:1] == "/" else request.prompt
        with TemporaryDirectory(prefix="plainly-") as folder:
            # In an empty folder, the settings of a cloned repository cannot choose the server or the key.
            system, empty = Path(folder, "system.txt"), Path(folder, "empty")
            system.write_bytes(request.system.encode())
            empty.mkdir()
            command = [self._program, "-p", *self._flags, "--system-prompt-file", str(system)]
            return self._read(run_program(command, prompt, self._environ, self._settings.timeout, str(empty)))

    def _read(self, done: Finished) -> Answer:
        if done.too_large:
            return Answer("", fault=TOO_LARGE)
        try:
            printed = msgspec.json.decode(done.out)
            # With `verbose` in its settings, claude prints a list of all messages, with the result last.
            result = msgspec.convert(printed[-1] if isinstance(printed, list) and printed else printed, _Result)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise done.failure("`claude`", self._secrets) from None
        usage = self._usage(result)
        if result.stop_reason == "refusal":
            return Answer("", usage, REFUSED)
        # At the output limit, claude asks the model to go on, and then reports only the last piece.
        if result.api_error == "max_output_tokens" or (result.num_turns > 1 and not result.is_error):
            return Answer("", usage, CUT)
        if result.is_error or done.code:
            advice = f" {self._key_advice}" if result.api_error_status in (401, 403) else ""
            raise WriterError(f"`claude` failed: {quote(result.result or done.err, self._secrets)}{advice}")
        return Answer(result.result, usage)

    def _usage(self, result: _Result) -> Usage:
        tokens = result.usage.all_input_tokens, result.usage.output_tokens
        # claude knows only the prices of Anthropic.
        return priced(*tokens, self._settings) if self._is_foreign else Usage(*tokens, result.total_cost_usd)


def _environment(settings: WriterSettings, environ: Mapping[str, str]) -> dict[str, str]:
    variables = {
        "CLAUDE_CODE_MAX_RETRIES": "3",  # By default it tries a wrong key again for minutes.
        **environ,
        **GATES_OFF,  # The managed hooks of an organization run in safe mode too.
        "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # Without this, "@name" in a document sends that file to the model.
        "CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO": "1",  # A note on the folder and the machine only costs tokens.
    }
    if settings.max_output_tokens is not None:
        variables["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(settings.max_output_tokens)
    if settings.temperature is not None:
        variables["CLAUDE_CODE_EXTRA_BODY"] = json.dumps({"temperature": settings.temperature})
    return variables
