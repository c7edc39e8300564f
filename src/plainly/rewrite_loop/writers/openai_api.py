"""The `openai` writer: any server with the chat completions API, such as Ollama, llama.cpp or vLLM."""

from collections.abc import Mapping
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from plainly.rewrite_loop.writers.answers import CUT, REFUSED, priced, secrets_in
from plainly.rewrite_loop.writers.endpoint import OPENAI, find_endpoint
from plainly.rewrite_loop.writers.exchange import Exchange
from plainly.rewrite_loop.writers.screening import screened
from plainly.settings.proxies import client_for
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Answer, Request, WriterError

_FAULTS = {"length": CUT, "content_filter": REFUSED}
# OpenAI and Azure refuse the old name for their reasoning models, and some other servers know only the old name.
_OLD_LIMIT, _NEW_LIMIT = "max_tokens", "max_completion_tokens"


class _Part(msgspec.Struct):
    type: str = "text"
    text: str | None = None


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None

    @property
    def parts(self) -> list[_Part]:
        return self.content if isinstance(self.content, list) else [_Part(text=self.content)]


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _PromptDetails(msgspec.Struct):
    cached_tokens: int | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    prompt_tokens_details: _PromptDetails | None = None
    completion_tokens: int | None = None

    @property
    def counts(self) -> tuple[int, int]:
        read, cached = self.prompt_tokens or 0, (self.prompt_tokens_details or _PromptDetails()).cached_tokens or 0
        # The cached tokens are a part of the prompt tokens, so a larger number shows a server that counts them apart.
        return read + cached if cached > read else read, self.completion_tokens or 0


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class OpenAIWriter:
    reports_tokens = True

    def __init__(self, settings: WriterSettings, environ: Mapping[str, str]) -> None:
        endpoint = find_endpoint(OPENAI, settings, environ)
        is_openai = endpoint.origin == OPENAI.url.removesuffix("/v1")
        if is_openai and endpoint.key is None:
            raise WriterError(f"The openai writer needs a server in --writer-url, or a key in {OPENAI.key_variable}.")
        if is_openai and not settings.model:
            raise WriterError("The openai writer needs the name of a model. Give it with --model.")
        base = urlsplit(endpoint.url)
        self._url = base._replace(path=f"{base.path.rstrip('/') or '/v1'}/chat/completions").geturl()
        self.payer, self.reports_cost = endpoint.payer, settings.has_prices
        self._limit_name = _NEW_LIMIT if is_openai else _OLD_LIMIT
        self._settings = settings
        self._exchange = Exchange(endpoint, settings.timeout, secrets_in(environ, settings), self._read)
        self._headers = {"authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        self._client = client_for(endpoint.origin)

    def write(self, request: Request) -> Answer:
        limit_name = self._limit_name
        try:
            answer = self._ask(request, limit_name)
        except WriterError as error:
            # Behind a gateway, only the refusal shows which name a model takes.
            if limit_name == _NEW_LIMIT or self._settings.max_output_tokens is None or _NEW_LIMIT not in str(error):
                raise
            answer = self._ask(request, _NEW_LIMIT)
            self._limit_name = _NEW_LIMIT
        return screened(answer, request)

    def _ask(self, request: Request, limit_name: str) -> Answer:
        settings = self._settings
        fields = {
            "model": settings.model,
            "temperature": settings.temperature,
            limit_name: settings.max_output_tokens,
            "messages": [{"role": "system", "content": request.system}, {"role": "user", "content": request.prompt}],
        }
        body = {name: value for name, value in fields.items() if value is not None}
        return self._exchange.ask(
            lambda: self._client.stream("POST", self._url, json=body, headers=self._headers, timeout=settings.timeout)
        )

    def _read(self, body: bytes) -> Answer:
        completion = msgspec.json.decode(body, type=_Completion)
        choice = completion.choices[0]
        text = "".join(part.text or "" for part in choice.message.parts if part.type == "text")
        is_refused = choice.message.refusal or any(part.type == "refusal" for part in choice.message.parts)
        usage = priced(*(completion.usage or _Usage()).counts, self._settings)
        return Answer(text, usage, REFUSED if is_refused else _FAULTS.get(choice.finish_reason or ""))
