"""One request to a model API: the retry policy, the time limit and the size limit that the HTTP writers share."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import httpx2
import msgspec
import socksio
import tenacity

from plainly.log import log
from plainly.rewrite_loop.writers.answers import MOST_ANSWER_BYTES, TOO_LARGE, UNREADABLE, quote, timed_out
from plainly.rewrite_loop.writers.endpoint import Endpoint
from plainly.rewrite_loop.writers.stopping import STOPPED, stoppable
from plainly.settings.proxies import proxy_note
from plainly.writer_protocol import Answer, WriterError

Send = Callable[[], AbstractContextManager[httpx2.Response]]

_MOST_TRIES = 5
_PROXY_STATUSES = (403, 407, 502, 503, 504)  # What a proxy answers when it blocks a server or cannot reach it.
_backoff = tenacity.wait_exponential_jitter(multiplier=0.5, jitter=0.5)


class _PassingError(WriterError):
    """A failure that another try can get past."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Exchange:
    endpoint: Endpoint
    timeout: float
    secrets: list[str]
    read: Callable[[bytes], Answer]  # It raises `msgspec.DecodeError` for a body of another form.

    def ask(self, send: Send) -> Answer:
        """The request runs in a daemon thread, because nothing can wake a thread that waits on a socket."""
        over, outcome = threading.Event(), Future[Answer]()

        def work() -> None:
            try:
                outcome.set_result(self._try_until_done(send, over))
            except Exception as error:
                outcome.set_exception(error)
            over.set()

        with stoppable(over.set):
            threading.Thread(target=work, daemon=True).start()
            if not over.wait(self.timeout):
                raise timed_out(self.endpoint.origin, self.timeout)
        if not outcome.done():
            raise WriterError(STOPPED)
        return outcome.result()

    def _try_until_done(self, send: Send, over: threading.Event) -> Answer:
        def sleep(seconds: float) -> None:
            log.info("writer.retry", server=self.endpoint.origin, seconds=round(seconds, 2))
            if over.wait(seconds):
                raise WriterError(STOPPED)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_PassingError),
            wait=_pause,
            stop=tenacity.stop_after_attempt(_MOST_TRIES) | tenacity.stop_before_delay(self.timeout),
            sleep=sleep,
            reraise=True,
        )
        return retrying(self._try_once, send, over)

    def _try_once(self, send: Send, over: threading.Event) -> Answer:
        server, body = self.endpoint.origin, bytearray()
        try:
            with send() as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if over.is_set() or len(body) > MOST_ANSWER_BYTES:
                        break
        except httpx2.TimeoutException as error:
            raise timed_out(server, self.timeout) from error
        except (httpx2.RequestError, httpx2.InvalidURL, socksio.SOCKSError) as error:
            cause = quote(str(error), self.secrets)
            raise _PassingError(f"The connection to {server} failed: {cause}{proxy_note(server)}") from None
        if not response.is_success:
            raise self._refusal(response, bytes(body))
        if len(body) > MOST_ANSWER_BYTES:
            return Answer("", fault=TOO_LARGE)
        try:
            return self.read(bytes(body))
        except UNREADABLE:
            detail = quote(_error_text(bytes(body)), self.secrets)
            raise WriterError(
                f"{server} did not send the answer of a model. Check the URL. It sent: {detail}"
            ) from None

    def _refusal(self, response: httpx2.Response, body: bytes) -> WriterError:
        status = response.status_code
        message = f"{self.endpoint.origin} answered with status {status}: {quote(_error_text(body), self.secrets)}"
        if status in _PROXY_STATUSES:
            message += proxy_note(self.endpoint.origin)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return WriterError(f"{message} {self.endpoint.key_advice}")
        if status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS) or response.is_server_error:
            wait = _seconds(response.headers.get("retry-after", ""))
            return _PassingError(f"{message} It asks for a wait of {wait:.0f} s." if wait else message, wait)
        return WriterError(message)


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, _PassingError) and error.retry_after is not None:
        # With the jitter, concurrent requests do not all come back at the same moment.
        return error.retry_after + tenacity.wait_random(0, 0.25)(state)
    return _backoff(state)


def _seconds(retry_after: str) -> float | None:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0.0, seconds) if math.isfinite(seconds := float(retry_after)) else None
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def _error_text(body: bytes) -> str:
    text = body.decode(errors="replace")
    with suppress(*UNREADABLE):
        match msgspec.json.decode(text):
            case {"error": {"message": str(message)}} | {"error": str(message)} | {"message": str(message)}:
                return message
    return text
