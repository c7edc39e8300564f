"""Holds an answer against its request, for two things that servers do and do not report."""

import re
from dataclasses import replace

from plainly.writer_protocol import Answer, Request, WriterError

_OPEN, _CLOSE = "<think>", "</think>"

# Tokenizers split a text into such pieces first, and each piece takes one token or more.
_PIECE = re.compile(r"[^\w\s]?[^\W\d]+|\d+|[^\w\s]+")
# A server cuts a prompt to its context or to half of it, give or take a few tokens that it keeps.
_CONTEXT_STEP, _KEPT_TOKENS = 1024, 8


def screened(answer: Answer, request: Request) -> Answer:
    """The answer with no reasoning in front. It raises `WriterError` if the model did not get the whole request."""
    _require_whole_request(answer.usage.input_tokens, request)
    return replace(answer, text=_without_reasoning(answer.text, request.prompt))


def _require_whole_request(read: int, request: Request) -> None:
    """A low count alone proves nothing: some servers leave out what their cache served, or report a fixed number."""
    context = round(read / _CONTEXT_STEP) * _CONTEXT_STEP
    if not context or abs(read - context) > _KEPT_TOKENS:
        return
    sent = len(_PIECE.findall(f"{request.system}\n{request.prompt}"))
    if read < sent:
        raise WriterError(
            f"The server cut the request to fit the context of the model: it read {read:,} of at least {sent:,} "
            "tokens. Give the model a larger context. For Ollama, start the server with OLLAMA_CONTEXT_LENGTH=32768."
        )


def _without_reasoning(text: str, prompt: str) -> str:
    """The reasoning holds drafts that the model dropped. Some chat templates open it, so only its end shows."""
    # An answer can repeat a tag from the document, and that one ends no reasoning.
    ends = [end for end in (_CLOSE, f"\n{_CLOSE}\n") if end not in prompt]
    is_open = text.lstrip().startswith(_OPEN)
    end = next((end for end in ends if end in text), _CLOSE if is_open else None)
    return text.partition(end)[2].lstrip() if end else text
