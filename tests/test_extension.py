"""The lists "Add a rule" and "Add a format" are whole: one new module is all that the commands need."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from plainly.oracle.formats import FORMATS
from tests.support.command import ROOT, bare_environment, plainly_program
from tests.support.model_writers import passages_in

MODULES = ROOT / "tests/data/extension"
CODE = "#let note = [It isn't via the proxy.]\n\n"
WRITER = """
import pathlib, sys
pathlib.Path("prompt.log").write_text(sys.stdin.read())
print('<rewrite id="p1">The report goes by mail.</rewrite>')
"""


def copy_with(module, folder, tmp_path_factory):
    """Runs the program from a copy of the package that has one more module."""
    top = tmp_path_factory.mktemp("package")
    shutil.copytree(ROOT / "src/plainly", top / "plainly")
    shutil.copy(MODULES / module, top / "plainly/oracle" / folder)
    return lambda *arguments, stdin="": plainly_program(
        *arguments, stdin=stdin, PYTHONPATH=str(top), PLAINLY_RESIDENT="0"
    )


@pytest.fixture(scope="module")
def with_rule(tmp_path_factory):
    return copy_with("latin_via.py", "rules", tmp_path_factory)


@pytest.fixture(scope="module")
def with_format(tmp_path_factory):
    return copy_with("typst.py", "formats", tmp_path_factory)


@pytest.fixture(autouse=True)
def in_a_project(project):
    Path("plainly.toml").write_text("")


def found(run, *arguments):
    findings = run("lint", "--json", *arguments).json["findings"]
    return [(one["path"], one["line"], one["rule"], one["severity"]) for one in findings]


def rewrite(run, name, *arguments):
    """Gives the prompt that the writer got."""
    Path("writer.py").write_text(WRITER)
    command = shlex.join([sys.executable, "writer.py"])
    outcome = run("rewrite", name, "--write", "--writer", "command", "--writer-command", command, *arguments)
    assert outcome.code == 0, outcome.err
    return Path("prompt.log").read_text()


def hook(run, event, **fields):
    payload = {"hook_event_name": event, "session_id": "one", "cwd": str(Path.cwd()), **fields}
    return run("hook", "claude-code", stdin=json.dumps(payload)).json["hookSpecificOutput"]


def write_gate(run, name, text):
    return hook(run, "PreToolUse", tool_name="Write", tool_input={"file_path": name, "content": text})


def test_the_package_itself_has_neither():
    Path("a.md").write_text("It goes via the proxy.\n")
    Path("a.typ").write_text("It isn't here.\n")
    assert found(plainly_program, ".") == []


def test_lint_and_fix_know_a_new_rule(with_rule):
    Path("a.md").write_text("It goes via the proxy.\n")
    assert found(with_rule, ".") == [("a.md", 1, "latin-via", "error")]
    (described,) = with_rule("lint", "--format", "sarif").json["runs"][0]["tool"]["driver"]["rules"]
    assert described["fullDescription"] == {"text": "The Latin word is less known."}
    with_rule("fix", "--write", "a.md")
    assert Path("a.md").read_text() == "It goes through the proxy.\n"


def test_a_directive_and_the_settings_know_a_new_rule(with_rule):
    Path("a.md").write_text("<!-- plainly-disable-next-line no-via -->\nIt goes via mail.\n\nIt comes via mail.\n")
    assert with_rule("config", "set", "rules.no-via", "warning").code == 0
    assert 'latin-via = "warning"' in Path("plainly.toml").read_text()
    assert found(with_rule, "a.md") == [("a.md", 4, "latin-via", "warning")]
    assert found(with_rule, "a.md", "--ignore", "latin-via") == []


def test_explain_and_rules_know_a_new_rule(with_rule):
    assert "The Latin word is less known." in with_rule("explain", "no-via").out
    assert "latin-via" in [rule["id"] for rule in with_rule("rules", "--format", "json").json["rules"]]


def test_the_writer_gets_a_new_rule_and_its_hint(with_rule):
    Path("a.md").write_text("The report goes via mail.\n")
    prompt = rewrite(with_rule, "a.md", "--small-model")
    assert '- latin-via: Write "through", not "via".\n  Bad: It goes via the proxy.' in prompt
    assert '- Change "via" to "by".' in prompt
    assert Path("a.md").read_text() == "The report goes by mail.\n"
    assert with_rule("guard", "-", "a.md", stdin="The report goes via mail.\n").code == 0


def test_the_gates_know_a_new_rule(with_rule):
    assert 'Write "through", not "via".' in hook(with_rule, "SessionStart")["additionalContext"]
    assert "latin-via" in write_gate(with_rule, "a.md", "It goes via mail.\n")["permissionDecisionReason"]


def test_a_folder_run_and_fix_know_a_new_format(with_format):
    text = f"{CODE}It isn't here.\n\n# plainly-disable-next-line contraction\nIt isn't there.\n"
    Path("a.typ").write_text(text)
    assert found(with_format, ".") == [("a.typ", 3, "contraction", "error")]
    assert with_format("lint", "--kind", "typst", "-", stdin=CODE).code == 0
    with_format("fix", "--write", ".")
    assert Path("a.typ").read_text() == text.replace("isn't here", "is not here")


def test_rewrite_and_guard_know_a_new_format(with_format):
    old = f"{CODE}The report simply goes by mail.\n"
    Path("a.typ").write_text(old)
    assert passages_in(rewrite(with_format, "a.typ")) == {"p1": "The report simply goes by mail."}
    assert Path("a.typ").read_text() == f"{CODE}The report goes by mail.\n"
    assert with_format("guard", "-", "a.typ", stdin=old).code == 0
    assert with_format("guard", "-", "a.typ", stdin=old.replace("simply goes", "never goes")).code == 1
    assert with_format("guard", "-", "a.typ", stdin=old.replace("#let note", "#let tip")).code == 1


def test_the_write_gate_knows_a_new_format(with_format):
    assert write_gate(with_format, "a.typ", f"{CODE}It should run.\n")["permissionDecision"] == "deny"
    assert (
        write_gate(with_format, "a.typ", f"{CODE}It isn't on.\n")["updatedInput"]["content"] == f"{CODE}It is not on.\n"
    )


def test_no_two_formats_claim_one_name():
    names = [name for one in FORMATS for name in (one.kind, *one.aliases, *one.suffixes, *one.file_names)]
    assert len(names) == len(set(names))


def test_to_find_the_formats_loads_no_reader():
    program = "import sys, plainly.oracle.formats; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=bare_environment())
    loaded = set(done.stdout.split())
    assert {name for name in loaded if name.startswith("plainly.oracle.markup.")} == {"plainly.oracle.markup.columns"}
    assert not loaded & {"markdown_it", "pygments", "tree_sitter"}
