"""One rewrite of the passages under the cursor: its thread, its progress, and what the user hears of its result."""

import asyncio
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from plainly.errors import PlainlyError
from plainly.oracle.source import Span
from plainly.rewrite_loop.referee.state import State
from plainly.rewrite_loop.run.budget import Budget
from plainly.rewrite_loop.run.files import Run, rewrite_files, waiting_jobs
from plainly.rewrite_loop.run.journal import Journal
from plainly.rewrite_loop.run.selection import selected_blocks, start_on_blocks
from plainly.rewrite_loop.writers import choose_writer, stop_all
from plainly.servers.lsp.buffer import Checked
from plainly.servers.lsp.transport import Connection

_MOST_NOTES = 3
_SECONDS_FOR_A_TOKEN = 10


class RewriteOutcome(NamedTuple):
    text: str
    passages: str  # The new ones alone.
    message: str  # For the user, after the edit.
    needs_a_look: bool


class PassageRewrite:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._budget = Budget()
        self._token: str | None = None
        self._result: Future[RewriteOutcome] = Future()
        self._journal: Journal | None = None

    async def run(self, checked: Checked, selection: Span) -> RewriteOutcome | None:
        """None if the user cancels it."""
        if not (blocks := selected_blocks(checked.report, selection)):
            raise PlainlyError("There is no prose here to rewrite.")
        loop = asyncio.get_running_loop()

        def announce(message: str) -> None:
            loop.call_soon_threadsafe(self._report, message)

        def work() -> None:
            with suppress(InvalidStateError):  # After a cancel, nobody wants the result.
                try:
                    self._result.set_result(self._rewrite(checked, blocks, announce))
                except Exception as error:
                    self._result.set_exception(error)

        await self._begin_progress()
        threading.Thread(target=work, daemon=True).start()
        try:
            await asyncio.wait([result := asyncio.wrap_future(self._result)])
            return None if result.cancelled() else result.result()
        finally:
            self._end_progress()

    def cancel(self) -> None:
        """The answers so far stay stored, so the same request costs nothing a second time."""
        if self._result.cancel():
            self._budget.cancel()
            stop_all()

    def finish(self) -> None:
        """The user has the result, so the next rewrite asks anew."""
        if self._journal:
            self._journal.close()

    def _rewrite(self, checked: Checked, blocks: list[Span], announce: Callable[[str], None]) -> RewriteOutcome:
        run = start_on_blocks(checked.collected, checked.source, checked.report, blocks)
        if waiting_jobs(run):
            chosen, journal = choose_writer(checked.source.settings), Journal()

            def on_attempt(state: State) -> None:
                announce(f"{chosen.name}, attempt {state.attempt + 1} of {state.settings.rewrite.max_attempts}")

            rewrite_files(run, chosen, self._budget, journal, on_attempt=on_attempt)
            self._journal = None if run.was_stopped else journal
        return _result_of(run)

    async def _begin_progress(self) -> None:
        window, progress = self._connection.client_capabilities.window, self._connection.work_done_progress
        if not (window and window.work_done_progress):
            self._connection.show("The rewrite is under way.")
            return
        with suppress(JsonRpcException, TimeoutError):  # An editor can refuse the token.
            await asyncio.wait_for(progress.create_async(token := str(uuid.uuid4())), _SECONDS_FOR_A_TOKEN)
            self._token = token
            progress.begin(token, types.WorkDoneProgressBegin("plainly: rewriting", cancellable=True))
            progress.tokens[token].add_done_callback(lambda _: self.cancel())

    def _report(self, message: str) -> None:
        if self._token:
            report = types.WorkDoneProgressReport(cancellable=True, message=message)
            self._connection.work_done_progress.report(self._token, report)

    def _end_progress(self) -> None:
        if self._token:
            self._connection.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._token = None


def _result_of(run: Run) -> RewriteOutcome:
    state = run.jobs[0].state
    failing = [passage for passage in state.passages if passage.open_findings]
    warnings = [
        *run.collected.errors,
        *(f"Check this change: {note.message}" for note in state.to_review),
        *(f"No review: {missed.reason}" for missed in state.unreviewed),
        *(f"A rewrite was refused: {one.refusal[0]}" for one in state.passages if one.refusal and one.is_open),
    ]
    notes = [*warnings, *(f'The writer left "{finding.words}": {why}' for finding, why in state.left)]
    if run.writer == "builtin" and (failing or state.text == run.jobs[0].source.text):
        notes.append(f"No model wrote: {run.reason}")
    notes = list(dict.fromkeys(notes))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"And {len(notes) - _MOST_NOTES} more."]
    if run.usage.cost:
        notes.append(f"Cost: ${run.usage.cost:.4f}.")
    if state.text == run.jobs[0].source.text:
        outcome = "The text stays as it is."
    else:
        outcome = "Only the safe fixes are in the text." if state.text == state.base else "The rewrite is in the text."
    passages = "\n\n".join(passage.text for passage in state.passages)
    return RewriteOutcome(state.text, passages, " ".join([outcome, *notes]), bool(warnings))
