"""The limits that all requests of one run share: how many run at once, their cost and their tokens."""

import threading
from typing import Protocol, runtime_checkable

from plainly.concurrency import DEFAULT_JOBS
from plainly.writer_protocol import Answer, Request, Usage, Writer, WriterError


class BudgetSpentError(WriterError):
    """The run reached a limit that the user set. That is a clean stop, and not a failure."""


@runtime_checkable
class Metered(Protocol):
    """A writer that knows what its answers can report. For each other writer, the first answer shows that."""

    reports_tokens: bool
    reports_cost: bool


class Budget:
    def __init__(self, jobs: int = DEFAULT_JOBS, max_cost: float | None = None, max_tokens: int | None = None) -> None:
        self.jobs = jobs
        self.slots = threading.Semaphore(jobs)
        self._max_cost = max_cost
        self._max_tokens = max_tokens
        self._lock = threading.Lock()
        self._used = Usage()
        self._answers = 0
        self._is_cancelled = False

    def admit(self, writer: Writer) -> None:
        """Raise if a limit cannot hold for this writer."""
        if isinstance(writer, Metered):
            self._require_reports(has_tokens=writer.reports_tokens, has_cost=writer.reports_cost)

    def spend(self, usage: Usage) -> None:
        with self._lock:
            self._used += usage
            self._answers += 1

    def cancel(self) -> None:
        self._is_cancelled = True

    def check(self) -> None:
        """Raise if no request can start."""
        if self._is_cancelled:
            raise WriterError("The run was interrupted.")
        with self._lock:
            cost, tokens, answers = self._used.cost, self._used.input_tokens + self._used.output_tokens, self._answers
        if answers:
            self._require_reports(has_tokens=tokens > 0, has_cost=cost is not None)
        if self._max_cost is not None and (cost or 0) >= self._max_cost:
            raise BudgetSpentError(f"The run stopped at its cost limit of ${self._max_cost:g}.")
        if self._max_tokens is not None and tokens >= self._max_tokens:
            raise BudgetSpentError(f"The run stopped at its limit of {self._max_tokens:,} tokens.")

    def _require_reports(self, *, has_tokens: bool, has_cost: bool) -> None:
        if self._max_cost is not None and not has_cost:
            cure = "Set writer.input-price and writer.output-price, or use --max-tokens."
            if not has_tokens:
                cure = "It reports no tokens either, so prices cannot help."
            raise WriterError(f"The writer reports no cost, so --max-cost cannot hold. {cure}")
        if self._max_tokens is not None and not has_tokens:
            raise WriterError("The writer reports no tokens, so --max-tokens cannot hold.")


class BudgetedWriter:
    """Starts no request after a limit is reached or this writer fails. A request that is under way still finishes."""

    def __init__(self, writer: Writer, budget: Budget) -> None:
        budget.admit(writer)
        self._writer = writer
        self._budget = budget
        self._failure: WriterError | None = None

    def write(self, request: Request) -> Answer:
        with self._budget.slots:
            if self._failure:
                raise self._failure
            self._budget.check()
            try:
                answer = self._writer.write(request)
            except WriterError as error:
                self._failure = self._failure or error
                raise
            self._budget.spend(answer.usage)
            return answer
