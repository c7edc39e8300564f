"""The `anthropic` writer: the Messages API."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import anthropic
import httpx2
import msgspec

from plainly.rewrite_loop.writers.answers import CUT, REFUSED, MessageUsage, priced, secrets_in
from plainly.rewrite_loop.writers.endpoint import ANTHROPIC, PLACEHOLDER_KEY, find_endpoint
from plainly.rewrite_loop.writers.exchange import Exchange
from plainly.rewrite_loop.writers.screening import screened
from plainly.settings.proxies import client_for
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Answer, Request, WriterError

DEFAULT_MODEL = "claude-sonnet-5-6"
_DEFAULT_OUTPUT_TOKENS = 16_000
_FAULTS = {"max_tokens": CUT, "model_context_window_exceeded": CUT, "refusal": REFUSED}


class _Block(msgspec.Struct):
    type: str
    text: str | None = None


class _Message(msgspec.Struct):
    content: list[_Block]
    stop_reason: str | None = None
    usage: MessageUsage | None = None


class AnthropicWriter:
    reports_tokens = True

    def __init__(self, settings: WriterSettings, environ: Mapping[str, str]) -> None:
        endpoint = find_endpoint(ANTHROPIC, settings, environ)
        if endpoint.key is None and endpoint.origin == ANTHROPIC.url:
            raise WriterError(
                f"The anthropic writer needs a key in {ANTHROPIC.key_variable} or {ANTHROPIC.token_variable}."
            )
        self.model = settings.model or DEFAULT_MODEL
        self.payer, self.reports_cost = endpoint.payer, settings.has_prices
        self._settings = settings
        self._exchange = Exchange(endpoint, settings.timeout, secrets_in(environ, settings), self._read)
        is_token = endpoint.key_variable == ANTHROPIC.token_variable
        self._client = anthropic.Anthropic(
            api_key=None if is_token else endpoint.key or PLACEHOLDER_KEY,
            auth_token=endpoint.key if is_token else None,
            base_url=endpoint.url.removesuffix("/v1"),  # The SDK adds it.
            timeout=settings.timeout,
            max_retries=0,
            http_client=client_for(endpoint.origin, anthropic.DefaultHttpxClient),
        )
        # The SDK adds these headers by itself, and they can hold the key of a gateway.
        custom = os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").splitlines() if endpoint.is_foreign else []
        self._withheld = {line.partition(":")[0].strip(): anthropic.omit for line in custom}

    def write(self, request: Request) -> Answer:
        return screened(self._exchange.ask(lambda: self._send(request)), request)

    @contextmanager
    def _send(self, request: Request) -> Iterator[httpx2.Response]:
        temperature = self._settings.temperature
        try:
            with self._client.messages.with_streaming_response.create(
                model=self.model,
                max_tokens=self._settings.max_output_tokens or _DEFAULT_OUTPUT_TOKENS,
                system=[{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
                messages=[{"role": "user", "content": request.prompt}],
                extra_headers=self._withheld,
                # The SDK has no such parameter, but older models and compatible servers take it.
                extra_body=None if temperature is None else {"temperature": temperature},
            ) as response:
                yield response.http_response
        except anthropic.APIStatusError as error:
            yield error.response
        except anthropic.APITimeoutError as error:
            raise httpx2.ReadTimeout(error.message) from error
        except anthropic.APIConnectionError as error:
            raise httpx2.NetworkError(str(error.__cause__ or error)) from error

    def _read(self, body: bytes) -> Answer:
        message = msgspec.json.decode(body, type=_Message)
        text = "".join(block.text or "" for block in message.content if block.type == "text")
        usage = priced(*(message.usage or MessageUsage()).counts, self._settings)
        return Answer(text, usage, _FAULTS.get(message.stop_reason or ""))
