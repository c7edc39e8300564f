"""The `claude` writer: `claude -p`, on the login that Claude Code already has."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from plainly.rewrite_loop.writers.answers import (
    CUT,
    REFUSED,
    TOO_LARGE,
    UNREADABLE,
    MessageUsage,
    priced,
    quote,
    secrets_in,
)
from plainly.rewrite_loop.writers.claude_output import Result, Status, read_result
from plainly.rewrite_loop.writers.endpoint import ANTHROPIC, PLACEHOLDER_KEY, find_endpoint
from plainly.rewrite_loop.writers.process import GATES_OFF, Finished, find_program, run_program
from plainly.rewrite_loop.writers.screening import screened
from plainly.settings.proxies import local_host
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Answer, Request, Usage, WriterError

DEFAULT_MODEL = "sonnet"

_TEXT_ONLY = ["--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"]
# In safe mode too, these settings of the user add orders, or facts about the machine, to a request.
_NEUTRAL_SETTINGS = {"language": "", "outputStyle": "default", "permissions": {"defaultMode": "default"}}
_WITHOUT_LOGIN = ["--bare", "--setting-sources", ""]
# Each of these takes the requests away from ANTHROPIC_BASE_URL.
_CLOUDS = ("BEDROCK", "MANTLE", "VERTEX", "FOUNDRY", "ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD", "GATEWAY")
_OTHER_ROUTES = ("ANTHROPIC_UNIX_SOCKET", *(f"CLAUDE_CODE_USE_{cloud}" for cloud in _CLOUDS))
_CREDENTIALS = ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_OAUTH_TOKEN")
_LOGIN_SECONDS = 30

LOG_IN = "Run `claude auth login`."
FOR_OTHER_SERVERS = {
    # That line opens the system prompt and differs for each request, so a server could not reuse the rest.
    "CLAUDE_CODE_ATTRIBUTION_HEADER": "0",
    # The chat templates of other models refuse or drop a system message in the middle of a conversation.
    "CLAUDE_CODE_MODEL_CAPABILITIES": "-mid_conv_system",
}


class ClaudeWriter:
    reports_tokens = True

    def __init__(self, settings: WriterSettings, environ: Mapping[str, str]) -> None:
        program = find_program("claude", environ)
        if program is None:
            raise WriterError("`claude` is not on PATH. Install Claude Code, or choose another writer with --writer.")
        self.model = settings.model or DEFAULT_MODEL
        self._program, self._settings, self._secrets = program, settings, secrets_in(environ, settings)
        # By default it tries a wrong key again for minutes.
        self._environ = {"CLAUDE_CODE_MAX_RETRIES": "3", **environ}
        self._forced = _forced_variables(settings)
        self._key_advice, self._is_foreign = f"Check the login or the key of Claude Code. {LOG_IN}", False
        self._has_login = True
        self.payer: str | None = None
        if settings.url or settings.key_variable:
            self._redirect()
        else:
            self._environ |= _without_proxy(environ.get(ANTHROPIC.url_variable, ""), environ)
        self.reports_cost = settings.has_prices or not self._is_foreign

    def _redirect(self) -> None:
        endpoint = find_endpoint(ANTHROPIC, self._settings, self._environ)
        self._forced[ANTHROPIC.url_variable] = endpoint.url.removesuffix("/v1")
        self._forced |= _without_proxy(endpoint.url, self._environ)
        if self._settings.url:
            self._forced |= dict.fromkeys(_OTHER_ROUTES, "")
        self._is_foreign = endpoint.is_foreign
        if endpoint.is_foreign:
            self._forced |= FOR_OTHER_SERVERS
        if endpoint.is_foreign or self._settings.key_variable:
            self._environ = {name: value for name, value in self._environ.items() if name not in _CREDENTIALS}
            self._environ[ANTHROPIC.key_variable] = endpoint.key or PLACEHOLDER_KEY
            self._has_login, self._key_advice, self.payer = False, endpoint.key_advice, endpoint.payer

    def is_logged_in(self) -> bool | None:
        """It calls no model, and it learns the payer. None means that `claude` did not say, as an old one does not."""
        try:
            with TemporaryDirectory(prefix="plainly-") as folder:
                done = self._run(Path(folder), ["auth", "status"], "", _LOGIN_SECONDS)
            status = msgspec.json.decode(done.out, type=Status)
        except (WriterError, *UNREADABLE):
            return None
        if self._settings.url and status.cloud:
            raise WriterError(
                f"`claude` sends its requests to {status.cloud}, and not to the URL of the writer. "
                "Managed settings can cause that. Use --writer anthropic for this URL."
            )
        if self._has_login or status.cloud:
            self.payer = status.payer(self._environ)
        return status.logged_in

    def write(self, request: Request) -> Answer:
        # A prompt that starts with a slash runs as a command of Claude Code.
        prompt = f"<request>\n{request.prompt}\n</request>" if request.prompt.lstrip()[:1] == "/" else request.prompt
        with TemporaryDirectory(prefix="plainly-") as folder:
            system = Path(folder, "system.txt")
            system.write_bytes(request.system.encode())
            flags = [*_TEXT_ONLY, f"--model={self.model}", "--output-format", "json", f"--system-prompt-file={system}"]
            done = self._run(Path(folder), ["-p", *flags], prompt, self._settings.timeout)
        return screened(self._read(done), request)

    def _run(self, folder: Path, arguments: Sequence[str], stdin: str, seconds: float) -> Finished:
        # The `env` in the settings of the user beats the environment, and only `--settings` beats that `env`.
        overrides = folder / "settings.json"
        overrides.write_text(json.dumps({**_NEUTRAL_SETTINGS, "env": self._forced}))
        # Safe mode loads no hooks, plugins or memory files. `--bare` does much the same, but it also drops the login.
        flags, environ = ["--safe-mode", "--settings", str(overrides)], self._environ | self._forced
        if not self._has_login:
            flags += _WITHOUT_LOGIN
            environ["CLAUDE_CONFIG_DIR"] = str(folder / "config")  # No flag drops the `env` in ~/.claude.json.
        # In an empty folder, the settings of a cloned repository cannot choose the server or the key.
        empty = folder / "empty"
        empty.mkdir()
        return run_program([self._program, *flags, *arguments], stdin, environ, seconds, str(empty))

    def _read(self, done: Finished) -> Answer:
        if done.too_large:
            return Answer("", fault=TOO_LARGE)
        try:
            result = read_result(done.out)
        except UNREADABLE:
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

    def _usage(self, result: Result) -> Usage:
        tokens = (result.usage or MessageUsage()).counts
        # claude knows only the prices of Anthropic.
        return priced(*tokens, self._settings) if self._is_foreign else Usage(*tokens, result.total_cost_usd)


def _forced_variables(settings: WriterSettings) -> dict[str, str]:
    variables = {
        **GATES_OFF,  # The managed hooks of an organization run in safe mode too.
        "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # Without this, "@name" in a document sends that file to the model.
        "CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO": "1",  # A note on the folder and the machine only costs tokens.
    }
    if settings.max_output_tokens is not None:
        variables["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(settings.max_output_tokens)
    if settings.temperature is not None:
        variables["CLAUDE_CODE_EXTRA_BODY"] = json.dumps({"temperature": settings.temperature})
        variables["CLAUDE_CODE_DISABLE_THINKING"] = "1"  # The API refuses a temperature beside thinking.
    return variables


def _without_proxy(url: str, environ: Mapping[str, str]) -> dict[str, str]:
    """The variables that keep the requests to a server on this machine away from a proxy."""
    host = local_host(url)
    others = environ.get("no_proxy") or environ.get("NO_PROXY")
    if host is None:
        return {}
    hosts = others if others == "*" else ",".join(filter(None, [others, host]))
    return dict.fromkeys(["no_proxy", "NO_PROXY"], hosts)
