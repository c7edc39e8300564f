"""The JSON that `claude` prints."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from plainly.rewrite_loop.writers.answers import MessageUsage
from plainly.rewrite_loop.writers.endpoint import ANTHROPIC

_TOKEN_VARIABLES = (ANTHROPIC.token_variable, "CLAUDE_CODE_OAUTH_TOKEN")  # In the order that `claude` prefers.


class Status(msgspec.Struct, rename="camel"):
    """From `claude auth status`. There, a key or a cloud account also counts as a login."""

    logged_in: bool
    auth_method: str | None = None
    api_provider: str | None = None
    api_key_source: str | None = None

    @property
    def cloud(self) -> str | None:
        """The provider that gets the requests in place of the server in ANTHROPIC_BASE_URL."""
        return None if self.api_provider == "firstParty" else self.api_provider

    def payer(self, environ: Mapping[str, str]) -> str:
        if self.cloud:
            return f"your {self.cloud} account"
        if self.auth_method == "oauth_token":
            variable = next((name for name in _TOKEN_VARIABLES if name and environ.get(name)), None)
            return f"the token in {variable or 'the settings of Claude Code'}"
        if self.api_key_source == ANTHROPIC.key_variable:
            return f"the key in {ANTHROPIC.key_variable}"
        if self.api_key_source:
            return f"the API key of Claude Code ({self.api_key_source})"
        return "the login of Claude Code"


class Result(msgspec.Struct):
    """From `claude -p`. The field `subtype` is of no use: it says "success" for a failure too."""

    type: Literal["result"]
    result: str = ""
    is_error: bool = False
    api_error: str | None = None
    api_error_status: int | None = None
    stop_reason: str | None = None
    num_turns: int = 1
    usage: MessageUsage | None = None
    total_cost_usd: float | None = None


def read_result(out: bytes) -> Result:
    printed = msgspec.json.decode(out)
    # With `verbose` in its settings, claude prints a list of all messages, with the result last.
    return msgspec.convert(printed[-1] if isinstance(printed, list) and printed else printed, Result)
