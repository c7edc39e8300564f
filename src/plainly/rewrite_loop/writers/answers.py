"""What all writers say in the same way about an answer or a failure."""

import re
from collections.abc import Mapping

import msgspec

from plainly.settings.writer import WriterSettings
from plainly.terminal import printable
from plainly.writer_protocol import Usage, WriterError

MOST_ANSWER_BYTES = 2_000_000

CUT = "The answer was cut at the output limit of the model."
REFUSED = "The model refused to answer."
TOO_LARGE = f"The answer is over the limit of {MOST_ANSWER_BYTES // 1_000_000} MB."

# What msgspec raises for bytes that are not the JSON that we expect. The last one is for JSON with deep nesting.
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8  # A shorter value, such as the 1024 of MAX_THINKING_TOKENS, also occurs in harmless text.
_LONGEST_QUOTE = 400


def timed_out(writer: str, seconds: float) -> WriterError:
    return WriterError(f"{writer} gave no answer in {seconds:g} s. To wait longer, use --timeout.")


def priced(input_tokens: int, output_tokens: int, settings: WriterSettings) -> Usage:
    """An answer with no token counts has an unknown cost, and not a cost of zero."""
    if settings.input_price is None or settings.output_price is None or not (input_tokens or output_tokens):
        return Usage(input_tokens, output_tokens)
    cost = (input_tokens * settings.input_price + output_tokens * settings.output_price) / 1_000_000
    return Usage(input_tokens, output_tokens, cost)


def secrets_in(environ: Mapping[str, str], settings: WriterSettings) -> list[str]:
    """The values that no message can show, with the longest first."""
    values = [value.strip() for name, value in environ.items() if _SECRET_NAME.search(name)]
    named = environ.get(settings.key_variable or "", "").strip()
    return sorted((value for value in [*values, named] if len(value) >= _SHORTEST_SECRET), key=len, reverse=True)


def quote(text: str, secrets: list[str]) -> str:
    """The words of a server or a program, as one short sentence. Some of them repeat the key that they refuse."""
    for secret in secrets:
        text = text.replace(secret, "[hidden]")
    line = printable(" ".join(text.split())) or "no message"
    if len(line) > _LONGEST_QUOTE:
        # A server gives the cause first, and a program that crashes gives it last.
        line = f"{line[: _LONGEST_QUOTE // 2]} ... {line[-_LONGEST_QUOTE // 2 :]}"
    return line if line.endswith((".", "!", "?")) else f"{line}."


class MessageUsage(msgspec.Struct):
    """The token counts of the Messages API, which `claude` passes on."""

    input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None

    @property
    def counts(self) -> tuple[int, int]:
        """The input tokens, with those of the cache, and the output tokens."""
        inputs = self.input_tokens, self.cache_creation_input_tokens, self.cache_read_input_tokens
        return sum(count or 0 for count in inputs), self.output_tokens or 0
