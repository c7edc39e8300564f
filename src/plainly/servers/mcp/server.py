"""Puts the tools and the prompt on the protocol."""

import asyncio
import json
import os
import re
import signal
import sys
import threading
from contextlib import nullcontext
from typing import Any, NoReturn

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from plainly import __version__
from plainly.errors import nearest_name_hint
from plainly.linting.runner import Progress
from plainly.prompts import render
from plainly.servers.mcp import checking, referee
from plainly.servers.mcp.failures import message_of
from plainly.servers.mcp.project import Project
from plainly.servers.mcp.room import as_text
from plainly.servers.mcp.tool import Call, Tool, schema_of
from plainly.servers.mcp.worker import Worker
from plainly.terminal import printable

Context = ServerRequestContext[Any]

_TOOLS = {tool.name: tool for tool in (*checking.TOOLS, *referee.TOOLS)}
_SKILL = types.Prompt(
    name="plain-rewrite",
    title="Make prose plain",
    description="Make a document, comment, commit message or draft plain without a change of meaning.",
    arguments=[types.PromptArgument(name="path", description="A file or a folder of the project.", required=False)],
)
# They stand for the bytes of a file name that is not UTF-8. One in a message would end the transport.
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_writing = threading.RLock()  # A signal can come while the main thread holds it.


def serve(project: Project) -> None:
    """Until the host closes the pipes or sends a signal."""
    if sys.stdin.isatty():
        print("plainly: this server waits for the host of an agent. See `plainly mcp --help`.", file=sys.stderr)
    worker = Worker()

    async def run() -> None:
        server = build_server(project, worker)
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    stops = (getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name))
    earlier = {stop: signal.signal(stop, _leave_now) for stop in stops if signal.getsignal(stop) != signal.SIG_IGN}
    try:
        asyncio.run(run())
    except* BrokenPipeError:
        pass  # The host went away before it read an answer.
    if worker.is_busy:
        _leave_now()
    for stop, handler in earlier.items():
        signal.signal(stop, handler)


def _leave_now(*_: object) -> NoReturn:
    """A usual exit waits for the threads: one reads standard input, and one can be in a long call that nobody wants."""
    with _writing:
        os._exit(0)


def build_server(project: Project, worker: Worker) -> Server[Any]:
    async def list_tools(context: Context, _: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(map(_listing, _TOOLS.values())))

    async def call_tool(context: Context, request: types.CallToolRequestParams) -> types.CallToolResult:
        if not (tool := _TOOLS.get(request.name)):
            raise _refusal(f'There is no tool "{request.name}". {nearest_name_hint(request.name, _TOOLS)}')

        def work(progress: Progress) -> str:
            with _writing if tool.changes == "files" else nullcontext():
                return as_text(tool.run(tool.read(request.arguments or {}), Call(project, progress)))

        try:
            text = _SURROGATE.sub("\ufffd", await worker.run(work, context.session.report_progress))
        except Exception as error:  # The agent must see each failure, and none must end the server.
            return types.CallToolResult(content=[types.TextContent(text=message_of(error))], is_error=True)
        # A host shows its model one of the two forms, so each has all.
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=json.loads(text))

    async def list_prompts(context: Context, _: types.PaginatedRequestParams | None) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[_SKILL])

    async def get_prompt(context: Context, request: types.GetPromptRequestParams) -> types.GetPromptResult:
        if request.name != _SKILL.name:
            raise _refusal(f'There is no prompt "{request.name}". The only one is "{_SKILL.name}".')

        def work(_: Progress) -> str:
            settings = project.load(project.root, {}).settings
            return render("mcp/skill.j2", settings=settings, path=(request.arguments or {}).get("path"))

        try:
            text = printable(await worker.run(work, context.session.report_progress))
        except Exception as error:
            raise MCPError(types.INTERNAL_ERROR, message_of(error)) from error
        message = types.PromptMessage(role="user", content=types.TextContent(text=text))
        return types.GetPromptResult(description=_SKILL.description, messages=[message])

    return Server(
        "plainly",
        version=__version__,
        instructions=render("mcp/instructions.j2"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
    )


def _refusal(message: str) -> MCPError:
    return MCPError(types.INVALID_PARAMS, printable(message))


def _listing(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        title=tool.title,
        description=tool.description,
        input_schema=schema_of(tool.arguments),
        output_schema=schema_of(tool.result),
        annotations=types.ToolAnnotations(
            title=tool.title,
            read_only_hint=tool.changes == "nothing",
            destructive_hint=tool.changes == "files",
            idempotent_hint=tool.changes != "session",
            open_world_hint=False,
        ),
    )
