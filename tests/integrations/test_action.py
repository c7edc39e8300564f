import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, require_program
from tests.support.repository import NEW, OLD, PLAIN, commit, git, save

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = ACTION["runs"]["steps"]


@pytest.fixture(autouse=True)
def repository(project):
    git("init")
    save({"plainly.toml": 'select = ["semicolon"]\n'})


@pytest.fixture
def run_action(tmp_path_factory):
    """Runs the last step as a runner does. The plainly of this environment stands in for the install step."""
    temporary = tmp_path_factory.mktemp("runner")
    (temporary / "plainly").symlink_to(PROGRAM_FOLDER.parent)

    def run(inputs):
        given = {name: declared["default"] for name, declared in ACTION["inputs"].items()} | inputs
        expressions = {f"${{{{ inputs.{name} }}}}": value for name, value in given.items()}
        variables = {name: expressions[expression] for name, expression in STEPS[-1]["env"].items()}
        command = [require_program("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[-1]["run"]]
        environment = bare_environment(RUNNER_TEMP=str(temporary), **variables)
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    return run


def annotated(done):
    return [line.partition("file=")[2].partition(",")[0] for line in done.stdout.splitlines() if "file=" in line]


def test_actionlint_accepts_the_example_and_the_steps():
    shutil.copy(ROOT / "action.yml", ".")
    # actionlint checks the inputs of a local action, and it checks steps only in a workflow.
    example = (ROOT / "examples/github-workflow.yml").read_text().replace("OWNER/plainly@main", "./")
    trigger = {"workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}}
    steps = {"on": trigger, "jobs": {"action": {"runs-on": "ubuntu-latest", "steps": STEPS}}}
    save({".github/workflows/example.yml": example, ".github/workflows/steps.yml": yaml.safe_dump(steps)})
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
