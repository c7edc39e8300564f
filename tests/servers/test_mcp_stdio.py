"""The real program, on real pipes."""

import json
import os
import signal
import subprocess
import sys

import pytest
from mcp import StdioServerParameters

from tests.support.command import PROGRAM_FOLDER, bare_environment
from tests.support.mcp_client import connected
from tests.support.repository import OLD, save

PROGRAM = str(PROGRAM_FOLDER / "plainly")
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def test_the_client_of_the_sdk_finishes_a_session(project, home):
    save({"a.md": OLD, "b.md": OLD})
    arguments = ["mcp", "--project", str(project), "--select", "semicolon"]
    steps = []

    async def on_progress(done, total, message):
        steps.append((done, total))

    with connected(StdioServerParameters(command=PROGRAM, args=arguments, env=bare_environment(), cwd=home)) as agent:
        agent.ask("call_tool", "lint", {}, progress_callback=on_progress)
        assert "no standard input" in agent.failure("start", paths=["-"])
        name = agent.call("start", paths=["a.md"])["session"]
        agent.call("record", session=name, passages={"p1": OLD.replace("; t", ". T")})
        agent.call("apply", session=name)
        assert "`record`" in agent.ask("get_prompt", "plain-rewrite").messages[0].content.text

    assert steps == [(1, 2), (2, 2)]
    assert (project / "a.md").read_text() == OLD.replace("; t", ". T")


@pytest.mark.parametrize(
    "end", [lambda server: server.stdin.close(), lambda server: server.send_signal(signal.SIGTERM)]
)
def test_only_protocol_goes_out_and_only_the_host_ends_the_server(project, end):
    save({"plainly.toml": 'select = ["semicolon"]\n[writer]\nname = "claude"\n', os.fsdecode(b"caf\xe9.md"): OLD})
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "--verbose", "mcp"], env=bare_environment(), text=True, **pipes) as server:

        def ask(number, method, params):
            print(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}), file=server.stdin)
            server.stdin.flush()
            return next(answer for answer in map(json.loads, server.stdout) if answer.get("id") == number)

        try:
            assert "`start`" in ask(1, "initialize", HELLO)["result"]["instructions"]
            server.stdin.write('{"jsonrpc": "2.0", "method": "notifications/initialized"}\nnot JSON\n')
            assert '"lint"' in ask(2, "tools/call", {"name": "lnt"})["error"]["message"]
            result = ask(3, "tools/call", {"name": "lint"})["result"]["structuredContent"]
            assert result["findings"][0]["path"] == "caf\ufffd.md"
            assert "writer" in result["notes"][0]
            end(server)
            assert (server.wait(60), server.stdout.read()) == (0, "")
        finally:
            server.kill()


def test_the_end_of_the_input_ends_only_the_command(project):
    script = "from plainly.cli.main import run; print('code', run(['mcp']))"
    assert subprocess.check_output([sys.executable, "-c", script], input=b"", env=bare_environment()) == b"code 0\n"


def test_no_other_command_imports_the_sdk():
    script = (
        "import importlib, pkgutil, sys, plainly.api, plainly.cli.commands as all, plainly.servers.resident.server\n"
        "for one in pkgutil.iter_modules(all.__path__): importlib.import_module(f'{all.__name__}.{one.name}')\n"
        "print('plainly.cli.commands.mcp' in sys.modules, {'mcp', 'mcp_types'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], env=bare_environment(), text=True) == "True set()\n"
