"""The limits that all files of one run share: concurrent requests, cost and tokens."""

import threading

from plainly.writer_protocol import Answer, Request, Usage, Writer, WriterError


class BudgetSpentError(WriterError):
    """The run reached a limit that the user set. That is a clean stop, and not a failure."""


class BudgetedWriter:
    """Starts no request after a limit is reached or the writer fails. A request that is under way still finishes."""

    def __init__(self, writer: Writer, *, jobs: int, max_cost: float | None, max_tokens: int | None) -> None:
        self._writer = writer
        self._max_cost = max_cost
        self._max_tokens = max_tokens
        self._slots = threading.Semaphore(jobs)
        self._lock = threading.Lock()
        self._used = Usage()
        self._answers = 0
        self._failure: WriterError | None = None

    def write(self, request: Request) -> Answer:
        with self._slots:
            self._check()
            try:
                answer = self._writer.write(request)
            except WriterError as error:
                self._failure = self._failure or error
                raise
            with self._lock:
                self._used += answer.usage
                self._answers += 1
            return answer

    def cancel(self) -> None:
        self._failure = WriterError("The run was interrupted.")

    def _check(self) -> None:
        if self._failure:
            raise self._failure
        with self._lock:
            cost, tokens, answers = self._used.cost, self._used.input_tokens + self._used.output_tokens, self._answers
        if self._max_cost is not None and answers and cost is None:
            raise WriterError("The writer reports no cost, so --max-cost cannot hold. Use --max-tokens.")
        if self._max_tokens is not None and answers and not tokens:
            raise WriterError("The writer reports no tokens, so --max-tokens cannot hold.")
        if self._max_cost is not None and (cost or 0) >= self._max_cost:
            raise BudgetSpentError(f"The run stopped at its cost limit of ${self._max_cost:g}.")
        if self._max_tokens is not None and tokens >= self._max_tokens:
            raise BudgetSpentError(f"The run stopped at its limit of {self._max_tokens:,} tokens.")
