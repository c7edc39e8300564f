"""The `openai` writer: any server with the chat completions API, such as Ollama, llama.cpp or vLLM."""

from collections.abc import Mapping
from typing import Annotated
from urllib.parse import urlsplit

import httpx2
import msgspec

from plainly.rewrite_loop.writers.answers import CUT, REFUSED, priced, secrets_in
from plainly.rewrite_loop.writers.endpoint import OPENAI, find_endpoint
from plainly.rewrite_loop.writers.exchange import Exchange
from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import Answer, Request, WriterError

_FAULTS = {"length": CUT, "content_filter": REFUSED}


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class OpenAIWriter:
    def __init__(self, settings: WriterSettings, environ: Mapping[str, str]) -> None:
        endpoint = find_endpoint(OPENAI, settings, environ)
        is_openai = endpoint.origin == OPENAI.url.removesuffix("/v1")
        if is_openai and endpoint.key is None:
            raise WriterError(f"The openai writer needs a server in --writer-url, or a key in {OPENAI.key_variable}.")
        if is_openai and not settings.model:
            raise WriterError("The openai writer needs the name of a model. Give it with --model.")
        base = urlsplit(endpoint.url)
        self._url = base._replace(path=f"{base.path.rstrip('/') or '/v1'}/chat/completions").geturl()
        options = {
            "model": settings.model,
            "temperature": settings.temperature,
            # OpenAI refuses the old name for its newer models, and some other servers know only the old name.
            "max_completion_tokens" if is_openai else "max_tokens": settings.max_output_tokens,
        }
        self._options = {name: value for name, value in options.items() if value is not None}
        self._settings = settings
        self._exchange = Exchange(endpoint, settings.timeout, secrets_in(environ, settings), self._read)
        headers = {"authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        self._client = httpx2.Client(headers=headers, timeout=settings.timeout)

    def write(self, request: Request) -> Answer:
        messages = [{"role": "system", "content": request.system}, {"role": "user", "content": request.prompt}]
        body = {**self._options, "messages": messages}
        return self._exchange.ask(lambda: self._client.stream("POST", self._url, json=body))

    def _read(self, body: bytes) -> Answer:
        completion = msgspec.json.decode(body, type=_Completion)
        choice, counts = completion.choices[0], completion.usage or _Usage()
        fault = REFUSED if choice.message.refusal else _FAULTS.get(choice.finish_reason or "")
        usage = priced(counts.prompt_tokens, counts.completion_tokens, self._settings)
        return Answer(_without_reasoning(choice.message.content or ""), usage, fault)


def _without_reasoning(text: str) -> str:
    """Some servers leave the reasoning of the model in front of its answer, with drafts that the model dropped."""
    return text.partition("</think>")[2].lstrip() if text.lstrip().startswith("<think>") else text
