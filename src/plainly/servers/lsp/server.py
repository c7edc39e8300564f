"""Answers the messages of an editor."""

import io
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import msgspec
from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]

from plainly import __version__
from plainly.config import editing
from plainly.config.loading import Loader
from plainly.errors import PlainlyError
from plainly.oracle.finding import Edit
from plainly.rewrite_loop.writers import stop_all
from plainly.servers.lsp import actions
from plainly.servers.lsp.buffer import Checked
from plainly.servers.lsp.checking import Checker, cause_of
from plainly.servers.lsp.diagnostics import hover_at
from plainly.servers.lsp.positions import edits_between
from plainly.servers.lsp.rewriting import PassageRewrite, RewriteOutcome
from plainly.servers.lsp.transport import Connection, TolerantInput, TolerantProtocol

_WARNING, _ERROR = types.MessageType.Warning, types.MessageType.Error
_KINDS = [actions.QUICK_FIX, actions.FIX_ALL, actions.REFACTOR]
_STALE_ACTION = "The text changed in the meantime, so the action is dropped."


@dataclass
class _Target:
    uri: str
    range: types.Range
    version: int | None = None


@dataclass
class _Term:
    uri: str
    words: str


def serve(load: Loader) -> NoReturn:
    output, sys.stdout = sys.stdout.buffer, sys.stderr  # A library that prints must not break the protocol.
    server = _Server(load)
    try:
        server.connection.start_io(TolerantInput(io.FileIO(sys.stdin.fileno())), output)
    finally:
        stop_all()
    # A usual exit would wait for a long lint, and for the thread that reads the input.
    os._exit(0 if server.was_shut_down else 1)


class _Server:
    def __init__(self, load: Loader) -> None:
        self.connection = Connection("plainly", __version__, protocol_cls=TolerantProtocol)
        self.was_shut_down = False
        self._checker = Checker(self.connection, load)
        self._rewrite: PassageRewrite | None = None
        features: dict[str, Callable[..., object]] = {
            types.INITIALIZED: lambda _: self._checker.start(self._checker.watch_settings()),
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_DID_OPEN: lambda params: self._checker.open(params.text_document),
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_SAVE: lambda params: self._checker.saved(params.text_document.uri),
            types.TEXT_DOCUMENT_DID_CLOSE: lambda params: self._checker.close(params.text_document.uri),
            types.TEXT_DOCUMENT_HOVER: self._hover,
            types.TEXT_DOCUMENT_CODE_ACTION: self._offer,
            types.CODE_ACTION_RESOLVE: self._resolve,
        }
        options = {types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(_KINDS, resolve_provider=True)}
        commands: dict[str, Callable[..., object]] = {
            actions.REWRITE: self._start_rewrite,
            actions.CANCEL: self._cancel_rewrite,
            actions.ADD_TO_GLOSSARY: self._add_to_glossary,
        }
        # pygls sets attributes on a handler, and a bound method takes none.
        for method, handler in features.items():
            self.connection.feature(method, options.get(method))(partial(handler))
        for name, handler in commands.items():
            self.connection.command(name)(partial(handler))

    def _cancel_rewrite(self) -> None:
        if self._rewrite:
            self._rewrite.cancel()

    def _shut_down(self, _: None) -> None:
        self.was_shut_down = True
        self._cancel_rewrite()

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self._checker.buffers.get(params.text_document.uri):
            buffer.change(params.content_changes, params.text_document.version)
            self._checker.refresh(buffer)

    async def _checked(self, uri: str) -> Checked | None:
        try:
            return await self._checker.checked(uri)
        except PlainlyError:  # The text has a diagnostic with the cause.
            return None

    async def _hover(self, params: types.HoverParams) -> types.Hover | None:
        checked = await self._checked(params.text_document.uri)
        return hover_at(params.position, checked) if checked else None

    async def _offer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (checked := await self._checked(params.text_document.uri)):
            return []
        offered = await self._checker.in_worker(partial(actions.offers, checked, params, bool(self._rewrite)))
        if "edit" in self._capability("text_document.code_action.resolve_support.properties", ()):
            return offered
        for action in (one for one in offered if one.data):
            with suppress(PlainlyError):
                await self._add_edit(action)
        return [action for action in offered if action.edit or action.command]

    async def _resolve(self, action: types.CodeAction) -> types.CodeAction:
        try:
            if action.data and not action.edit:
                await self._add_edit(action)
        except PlainlyError as error:
            self.connection.show(str(error), _WARNING)
        return action

    async def _add_edit(self, action: types.CodeAction) -> None:
        pick = msgspec.convert(action.data, actions.Pick)
        checked = await self._checker.checked(pick.uri)
        if checked and checked.version == pick.version:
            edits = await self._checker.in_worker(partial(actions.edits_of, pick, checked))
            action.edit = self._edit(checked, edits)
        if not action.edit:
            raise PlainlyError(_STALE_ACTION)

    def _edit(self, checked: Checked, edits: Iterable[Edit]) -> types.WorkspaceEdit | None:
        """None if the text is another by now. The version lets the editor refuse an edit that crosses a keystroke."""
        buffer = self._checker.buffers.get(checked.uri)
        if buffer is None or buffer.text != checked.source.text:
            return None
        text_edits = checked.positions.text_edits(edits)
        if not self._capability("workspace.workspace_edit.document_changes", False):
            return types.WorkspaceEdit(changes={checked.uri: text_edits})
        document = types.OptionalVersionedTextDocumentIdentifier(checked.uri, buffer.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, text_edits)])

    async def _add_to_glossary(self, term: _Term) -> None:
        try:
            checked = await self._in_reach(term.uri)
            file = editing.file_to_edit(checked.folder)
            await self._checker.in_worker(partial(editing.add_to_glossary, file, term.words))
        except PlainlyError as error:
            self.connection.show(str(error), _ERROR)
            return
        self.connection.show(f'Added "{term.words}" to the glossary in {file}.')
        self._checker.refresh_where_settings_changed()

    def _start_rewrite(self, target: _Target) -> None:
        """The command ends at once, because some editors give up on a request after some seconds."""
        if self._rewrite:
            self.connection.show("A rewrite is under way. Wait for it, or cancel it.", _WARNING)
            return
        self._rewrite = PassageRewrite(self.connection)
        self._checker.start(self._run_rewrite(self._rewrite, target))

    async def _run_rewrite(self, rewrite: PassageRewrite, target: _Target) -> None:
        try:
            checked = await self._in_reach(target.uri)
            if target.version not in (None, checked.version):
                raise PlainlyError(_STALE_ACTION)
            if result := await rewrite.run(checked, checked.positions.span(target.range)):
                await self._deliver(rewrite, result, checked)
            else:
                self.connection.show("The rewrite is cancelled, and the text stays as it is.")
        except Exception as error:
            self.connection.show(cause_of(error), _ERROR)
        finally:
            self._rewrite = None

    async def _deliver(self, rewrite: PassageRewrite, result: RewriteOutcome, checked: Checked) -> None:
        is_changed = result.text != checked.source.text
        if is_changed and not await self._apply(self._edit(checked, edits_between(checked.source.text, result.text))):
            # Neovim keeps no entry below a warning.
            self.connection.log(f"The dropped rewrite for {checked.source.name}:\n{result.passages}", _WARNING)
            self.connection.show(
                "The text changed in the meantime, so the rewrite is dropped. The log has it.", _WARNING
            )
            return
        rewrite.finish()
        self.connection.show(result.message, _WARNING if result.needs_a_look else types.MessageType.Info)

    async def _apply(self, edit: types.WorkspaceEdit | None) -> bool:
        if edit is None:
            return False
        answer = await self.connection.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "Rewrite"))
        return answer.applied

    async def _in_reach(self, uri: str) -> Checked:
        if checked := await self._checker.checked(uri):
            return checked
        raise PlainlyError("plainly does not check this text: its type is unknown, or the project leaves it out.")

    def _capability(self, name: str, default: object) -> Any:
        return get_capability(self.connection.client_capabilities, name, default)
