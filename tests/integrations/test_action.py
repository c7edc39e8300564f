import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.support import action_runner
from tests.support.action_runner import ACTION, STEPS, context_of, run_step
from tests.support.command import ROOT, bare_environment, require_program
from tests.support.repository import NEW, OLD, PLAIN, commit, git, save


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    save({"plainly.toml": 'select = ["semicolon"]\n'})


@pytest.fixture
def run_action(tmp_path_factory):
    return lambda inputs: action_runner.run_action(tmp_path_factory.mktemp("runner"), inputs)


def annotated(done):
    return [line.partition("file=")[2].partition(",")[0] for line in done.stdout.splitlines() if "file=" in line]


def test_actionlint_accepts_the_example_and_the_steps():
    shutil.copy(ROOT / "action.yml", ".")
    # actionlint checks the inputs of a local action, and it checks steps only in a workflow.
    for example in ROOT.glob("examples/github-*.yml"):
        save({f".github/workflows/{example.name}": example.read_text().replace("OWNER/plainly@main", "./")})
    trigger = {"workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}}
    steps = {"on": trigger, "jobs": {"action": {"runs-on": "ubuntu-latest", "steps": STEPS}}}
    save({".github/workflows/steps.yml": yaml.safe_dump(steps)})
    done = subprocess.run([require_program("actionlint")], env=bare_environment(), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_no_script_holds_an_expression():
    assert [step["name"] for step in STEPS if "${{" in step.get("run", "")] == []


def test_it_annotates_and_writes_sarif(run_action):
    save({"a.md": PLAIN})
    assert run_action({}).returncode == 0
    save({"docs/b.md": OLD})
    done = run_action({"sarif-file": "out/a b.sarif"})
    assert (done.returncode, annotated(done)) == (1, ["docs/b.md"])
    assert [result["ruleId"] for result in json.loads(Path("out/a b.sarif").read_text())["runs"][0]["results"]] == [
        "semicolon"
    ]


def test_inputs_are_data(run_action):
    names = ["a b.md", "--help.md", "$(touch x).md", "*.md"]
    save(dict.fromkeys([*names, "other.md"], OLD))
    assert annotated(run_action({"paths": "\n".join(names) + "\n\n"})) == names
    commit({})
    for diff in ("$(touch x)", "--help"):
        assert run_action({"diff": diff, "sarif-file": "a.sarif"}).returncode == 2
    assert not Path("x").exists()
    assert not Path("a.sarif").exists()


def test_the_example_finds_the_new_text_of_a_pull_request(run_action, project, tmp_path_factory, monkeypatch):
    commit({"a.md": OLD})
    git("switch", "--create", "topic")
    commit({"first.md": NEW})
    commit({"second.md": NEW})
    git("switch", "main")
    commit({"later.md": NEW})
    git("merge", "--no-edit", "topic")
    checkout, action = yaml.safe_load((ROOT / "examples/github-workflow.yml").read_text())["jobs"]["new-text"]["steps"]
    git("clone", f"--depth={checkout['with']['fetch-depth']}", project.as_uri(), clone := tmp_path_factory.mktemp("ci"))
    monkeypatch.chdir(clone)
    assert annotated(run_action(action["with"])) == ["first.md", "second.md"]


def test_sarif_keeps_the_errors_within_the_limit_and_a_notice_says_so(run_action):
    settings = 'select = ["semicolon", "contraction"]\nrules.contraction = "warning"\n'
    save({"plainly.toml": settings, "a.md": "We don't stop.\n\n" * 25_001, "b.md": OLD})
    done = run_action({"sarif-file": "a.sarif"})
    (log,) = json.loads(Path("a.sarif").read_text())["runs"]
    assert (len(log["results"]), log["results"][-1]["level"]) == (25_000, "error")
    note = log["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]
    assert "It lacks 2 warnings" in note
    assert f"::notice title=plainly::{note}" in done.stdout.splitlines()


@pytest.fixture
def moved_python(tmp_path_factory):
    """A real Python that needs a shared library which only its own lib folder has."""
    folder, program = tmp_path_factory.mktemp("tool cache"), Path(sys.executable).resolve()
    listing = subprocess.run([require_program("ldd"), program], capture_output=True, text=True, check=True).stdout
    name, library = re.findall(r"(lib(?:python|m\.)\S+) => (\S+)", listing)[0]
    renamed = name.replace("lib", "own")
    for part in ("bin", "lib"):
        (folder / part).mkdir()
    (folder / "lib" / renamed).symlink_to(library)
    (folder / "lib" / (standard := Path(os.__file__).parent).name).symlink_to(standard)
    (python := folder / "bin/python").write_bytes(program.read_bytes().replace(name.encode(), renamed.encode()))
    python.chmod(0o755)
    assert renamed in subprocess.run([python, "--version"], env={}, capture_output=True, text=True).stderr
    return python


def test_both_steps_find_the_library_of_python_and_pass_nothing_on(moved_python, tmp_path_factory):
    runner = tmp_path_factory.mktemp("runner")
    # A small wheel stands in for plainly, whose install takes minutes.
    with zipfile.ZipFile(wheel := runner / "probe-1-py3-none-any.whl", "w") as archive:
        archive.writestr("probe.py", "import os\ndef main(): print(os.environ['LD_LIBRARY_PATH'])")
        archive.writestr("probe-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: probe\nVersion: 1\n")
        archive.writestr("probe-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("probe-1.dist-info/entry_points.txt", "[console_scripts]\nplainly = probe:main\n")
        archive.writestr("probe-1.dist-info/RECORD", "")
    passed_on = {name: str(runner / name) for name in ("GITHUB_ENV", "GITHUB_PATH")}
    variables = {"RUNNER_TEMP": str(runner), "LD_LIBRARY_PATH": "/theirs", **passed_on}
    for step, action_path in ((STEPS[1], wheel), (STEPS[-1], ROOT)):
        done = run_step(step, context_of({}, moved_python), GITHUB_ACTION_PATH=str(action_path), **variables)
        assert done.returncode == 0, done.stderr
    assert done.stdout == f"{moved_python.parents[1]}/lib:/theirs\n"
    assert (STEPS[0]["with"]["update-environment"], list(runner.glob("GITHUB_*"))) == (False, [])
