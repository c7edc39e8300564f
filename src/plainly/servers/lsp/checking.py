"""Keeps the findings of each open text up to date."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.uris import to_fs_path

from plainly.config.loading import Loader
from plainly.errors import PlainlyError
from plainly.oracle.language.model import forbid_downloads
from plainly.oracle.language.pipeline import ModelError
from plainly.servers.lsp.buffer import Buffer, Checked
from plainly.servers.lsp.diagnostics import diagnostic_of, failure_of
from plainly.servers.lsp.placement import place
from plainly.servers.lsp.transport import Connection

Value = TypeVar("Value")
_SECONDS_BETWEEN_LOOKS = 1.0
# A parse has cycles, and it gets old before the parser forgets it. Python alone would let thousands pile up.
_LINTS_BETWEEN_COLLECTIONS = 100


class Checker:
    def __init__(self, connection: Connection, load: Loader) -> None:
        self.buffers: dict[str, Buffer] = {}
        self._connection, self._load = connection, load
        self._worker = ThreadPoolExecutor(1)  # So the loop goes on to read edits while a lint runs.
        self._lints = count(1)
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: dict[Buffer, bool] = {}  # Those with a lint under way, and whether another must follow.

    def open(self, item: types.TextDocumentItem) -> None:
        workspace = self._connection.workspace
        roots = [to_fs_path(folder.uri) for folder in workspace.folders.values()] or [workspace.root_path]
        folders = [Path(root).resolve() for root in roots if root] or [Path.cwd()]
        placer = partial(place, item.uri, item.language_id, workspaces=folders, load=self._load)
        self.buffers[item.uri] = buffer = Buffer(item, workspace.position_codec, placer)
        self.refresh(buffer)

    def close(self, uri: str) -> None:
        self.buffers.pop(uri, None)
        self._connection.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def saved(self, uri: str) -> None:
        """The saved file can be a settings file, and a text can gain or lose the notice of a generator."""
        if buffer := self.buffers.get(uri):
            buffer.forget_placement()
        self.refresh_where_settings_changed()

    def refresh(self, buffer: Buffer) -> None:
        """All edits that arrive during one lint share the next one."""
        if buffer not in self._waiting:
            self.start(self._publish(buffer))
        self._waiting[buffer] = True

    def refresh_where_settings_changed(self) -> None:
        for buffer in self.buffers.values():
            if buffer not in self._waiting and buffer.needs_placement:
                self.refresh(buffer)

    async def watch_settings(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            self.refresh_where_settings_changed()

    async def checked(self, uri: str) -> Checked | None:
        """The latest version. None if it is not open, or left out."""
        buffer = self.buffers.get(uri)
        return await self.in_worker(partial(buffer.check, buffer.text, buffer.version)) if buffer else None

    async def in_worker(self, work: Callable[[], Value]) -> Value:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop keeps only a weak reference.
        task.add_done_callback(self._tasks.discard)

    async def _publish(self, buffer: Buffer) -> None:
        try:
            while self._waiting[buffer]:
                self._waiting[buffer], version = False, buffer.version
                diagnostics, has_failed = await self.in_worker(partial(_diagnose, buffer, buffer.text, version))
        finally:
            del self._waiting[buffer]
        # Broken settings get a new try each second, and the editor needs their message only once.
        if self.buffers.get(buffer.uri) is buffer and diagnostics != buffer.last_failure:
            buffer.last_failure = diagnostics if has_failed else None
            published = types.PublishDiagnosticsParams(buffer.uri, diagnostics, version)
            self._connection.text_document_publish_diagnostics(published)
        if next(self._lints) % _LINTS_BETWEEN_COLLECTIONS == 0:
            gc.collect()


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, PlainlyError | OSError) else f"Internal error: {error!r}."


def _diagnose(buffer: Buffer, text: str, version: int) -> tuple[list[types.Diagnostic], bool]:
    try:
        checked = buffer.check(text, version)
    except Exception as error:  # One text must not end the server, or look clean.
        if isinstance(error, ModelError):
            forbid_downloads()  # Or each keystroke would wait for the network again.
        return [failure_of(cause_of(error))], True
    return [diagnostic_of(finding, checked) for finding in checked.findings] if checked else [], False
