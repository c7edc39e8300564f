"""Runs the steps of the Action as a runner of GitHub does: with their conditions, their outputs and a real shell."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field

import yaml

from tests.support.command import PROGRAM_FOLDER, ROOT, bare_environment, require_program

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = ACTION["runs"]["steps"]
TOKEN = "token-of-the-job"
_OPERATORS = {"&&": " and ", "||": " or ", "!cancelled()": "True"}
_TERM = re.compile(r"'[^']*'|&&|\|\||!cancelled\(\)|[a-z][\w.-]+")


def evaluate(expression, context):
    """It knows the few operators that the Action uses. A name that the context lacks is empty."""

    def as_python(term):
        return _OPERATORS.get(term[0]) or (term[0] if term[0][0] == "'" else repr(context.get(term[0], "")))

    value = eval(_TERM.sub(as_python, expression.removeprefix("${{").removesuffix("}}").strip()))
    return json.dumps(value) if isinstance(value, bool) else value


def context_of(inputs, python=sys.executable):
    given = (
        {name: declared["default"] for name, declared in ACTION["inputs"].items()} | {"github-token": TOKEN} | inputs
    )
    assert given.keys() == ACTION["inputs"].keys()
    installed = {"steps.python.outputs.python-path": str(python), "steps.install.outcome": "success"}
    return {f"inputs.{name}": value for name, value in given.items()} | installed


def run_step(step, context, **variables):
    variables |= {name: evaluate(expression, context) for name, expression in step["env"].items()}
    command = [require_program("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    environment = bare_environment(**{"GITHUB_ACTION_PATH": str(ROOT)} | variables)
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


@dataclass
class Job:
    codes: dict = field(default_factory=dict)  # By the name of each step that ran.
    stdout: str = ""
    stderr: str = ""

    @property
    def returncode(self):
        return max(self.codes.values())


def run_action(temporary, inputs, event=None, event_name="push", steps=STEPS[2:], **variables):
    """The plainly of this environment stands in for the install step."""
    (temporary / "plainly").symlink_to(PROGRAM_FOLDER.parent)
    (event_file := temporary / "event.json").write_text(json.dumps(event or {}))
    outputs, job, context = temporary / "outputs", Job(), context_of(inputs) | _flat("github.event", event or {})
    variables |= {
        "RUNNER_TEMP": str(temporary),
        "GITHUB_OUTPUT": str(outputs),
        "GITHUB_EVENT_NAME": event_name,
        "GITHUB_EVENT_PATH": str(event_file),
        "GITHUB_REPOSITORY": "team/pump",
    }
    for step in steps:
        is_skipped_by_failure = any(job.codes.values()) and "!cancelled()" not in step["if"]
        if is_skipped_by_failure or evaluate(step["if"], context) == "false":
            continue
        outputs.write_text("")
        done = run_step(step, context, **variables)
        job.codes[step["name"]] = done.returncode
        job.stdout, job.stderr = job.stdout + done.stdout, job.stderr + done.stderr
        for name, _, value in (line.partition("=") for line in outputs.read_text().splitlines()):
            context[f"steps.{step['id']}.outputs.{name}"] = value
    return job


def _flat(name, value):
    if not isinstance(value, dict):
        return {name: value}
    return {path: leaf for key, inner in value.items() for path, leaf in _flat(f"{name}.{key}", inner).items()}
