"""No message ends the server, apart from the one that asks for that."""

import json
import subprocess
import sys

import pytest

from tests.support.command import bare_environment
from tests.support.editing import Tab, start_editor

TEXT = "The job doesn't stop.\n"
FOUND = [("contraction", "doesn't")]
NOWHERE = {"uri": "file:///not/open.md"}
TOP = {"line": 0, "character": 0}


def framed(body, length=None):
    body = body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body) if length is None else length, body)


@pytest.mark.parametrize(
    "data",
    [
        framed(b"{not json"),
        framed(b"\xff\xfe\x00"),
        framed(b"[1, 2]"),
        framed(b"{}"),
        framed(b"[" * 100_000),
        framed({"method": "no/such"}),
        framed({"id": "unknown", "result": 1}),
        framed({"method": "$/cancelRequest"}),
        framed({"method": "textDocument/didOpen", "params": {"textDocument": 3}}),
        framed({"method": "textDocument/didClose", "params": {"textDocument": NOWHERE}}),
        framed({"method": "textDocument/didSave", "params": {"textDocument": NOWHERE}}),
        framed({"method": "initialized", "params": {}}, length=10),
        framed(b"{}", length=10**11),
        b"no header at all\r\n\r\n",
    ],
    ids=lambda data: repr(data[18:60]),
)
def test_the_server_goes_on_after_a_broken_message(editor, open_tab, data):
    editor.write(data)
    assert open_tab("a.md", TEXT).found == FOUND


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("no/such", {}),
        ("textDocument/hover", {"position": "here"}),
        ("textDocument/hover", {"textDocument": NOWHERE, "position": {"line": -1, "character": 0}}),
        ("codeAction/resolve", {"title": "a", "data": [1]}),
        ("workspace/executeCommand", {"command": "no.such"}),
        ("workspace/executeCommand", {"command": "plainly.rewrite", "arguments": [3]}),
        ("workspace/executeCommand", {"command": "plainly.rewrite"}),
    ],
)
def test_a_broken_request_gets_an_error(editor, open_tab, method, params):
    assert "error" in editor.request(method, params)
    assert open_tab("a.md", TEXT).found == FOUND


def test_a_place_past_the_end_is_the_end(editor, open_tab):
    tab, far = open_tab("a.md", "The job doesn't"), {"line": 9, "character": 10**9}
    assert "Suppress contraction here" in tab.actions({"start": far, "end": far})
    assert editor.request("textDocument/hover", {"textDocument": NOWHERE, "position": TOP})["result"] is None


@pytest.mark.parametrize(("shuts_down", "code"), [(True, 0), (False, 1)])
def test_the_exit_code_says_whether_the_editor_asked_for_the_end(project, shuts_down, code):
    with start_editor(project, bare_environment()) as editor:
        if shuts_down:
            assert editor.request("shutdown", None)["result"] is None
        editor.notify("exit", None)
        assert editor.process.wait(60) == code


def test_a_missing_language_model_is_a_message(project):
    with start_editor(project, bare_environment(PLAINLY_MODEL=str(project))) as editor:
        tab = Tab(editor, (project / "a.md").as_uri(), "The file was deleted by the job.\n")
    assert ["PLAINLY_MODEL" in one["message"] for one in tab.diagnostics] == [True]


def test_no_other_command_imports_the_library_of_a_server():
    code = (
        "import sys, plainly.api, plainly.servers.resident.server;"
        "from plainly.cli.main import plainly as group;"
        "[group.get_command(None, name) for name in group.list_commands(None)];"
        "print({'pygls', 'lsprotocol'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
