"""The entailment judge, as a user chooses it. The model is real."""

import json
import subprocess
import sys

import pytest

import plainly as library
from tests.support.command import bare_environment, plainly, plainly_program
from tests.support.entailment import small_model_folder
from tests.support.gate_texts import CLEAN_PASSAGE, CLEAN_REPLY, FAULTY_REPLY
from tests.support.model_writers import EditingWriter, split_semicolons

OLD = "The worker paints the fence; the job stops."
FAITHFUL = split_semicolons(OLD)
CHANGED = FAITHFUL.replace("paints", "burns")
HOLD = """
import os, pathlib, sys
import plainly.adapters.hook, plainly.servers.resident.server
from plainly.gates.dispatch import decide
from plainly.gates.events import Caller, Hold, HoldAnswer

caller = Caller("test", "one", pathlib.Path.cwd(), os.environ)
decide(Hold(sys.argv[1]), caller)
assert decide(HoldAnswer(sys.argv[2]), caller).reply == sys.argv[3]
print([name for name in sys.modules if "entailment" in name or "reviewer" in name or name == "transformers"])
"""


@pytest.fixture(scope="module")
def model():
    return str(small_model_folder())


@pytest.fixture
def settings(project, model):
    return library.load_settings(".", {"judge.name": "entailment", "judge.model": model})


def test_the_program_can_load_the_judge_after_the_parser(project, model):
    (project / "old.md").write_text(OLD)
    outcome = plainly_program("guard", "old.md", "-", "--judge-model", model, "--format", "json", stdin=CHANGED)
    result = json.loads(outcome.out)
    assert (outcome.code, result["breaches"][0]["kind"], result["unreviewed"]) == (1, "meaning", [])


def test_the_python_functions_take_the_judge_from_their_settings(settings):
    assert library.guard(OLD, FAITHFUL, settings=settings) == []
    assert library.guard(OLD, CHANGED, settings=settings)[0].kind == "meaning"
    result = library.rewrite(OLD, writer=EditingWriter(lambda _: CHANGED, lambda _: FAITHFUL), settings=settings)
    assert (result.text, "does not clearly say" in result.refused[0].reasons[0]) == (FAITHFUL, True)


@pytest.mark.parametrize("options", [[], ["--unsafe"]])
def test_the_judge_reads_the_builtin_fixes(project, model, options):
    command = ["rewrite", "-", "--writer", "builtin", "--format", "json", *options, "--judge", "entailment"]
    result = plainly(*command, "--set", f"judge.model={model}", stdin=OLD).json
    assert (result["files"][0]["text"], result["summary"]["unreviewed"], result["errors"]) == (FAITHFUL, 0, [])

    broken = plainly(*command, "--judge-model", project, stdin=OLD)
    assert (broken.code, broken.json["files"][0]["text"], broken.json["summary"]["unreviewed"]) == (2, FAITHFUL, 1)


def test_with_no_extra_the_error_names_it(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    outcome = plainly("rewrite", "-", "--writer", "builtin", "--judge", "entailment", stdin=OLD)
    assert (outcome.code, 'the extra "entailment"' in outcome.err) == (2, True)


def test_a_held_reply_imports_no_judge(project):
    environment = bare_environment(PLAINLY_MODE="strict", PLAINLY_JUDGE_NAME="entailment", PLAINLY_REVIEW_ENABLED="1")
    command = [sys.executable, "-c", HOLD, FAULTY_REPLY, CLEAN_PASSAGE, CLEAN_REPLY]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.stdout == "[]\n", done.stderr
