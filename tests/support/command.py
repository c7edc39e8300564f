"""Runs the `plainly` command, in this process or as a program."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from plainly.cli.main import run

ROOT = Path(__file__).parents[2]
PROGRAM_FOLDER = Path(sys.executable).parent


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def plainly(*arguments, stdin=""):
    """In this process, so the language model loads only once for the whole test run."""
    with CliRunner().isolation(input=stdin.encode() if isinstance(stdin, str) else stdin) as (out, err, _):
        code = run([str(argument) for argument in arguments])
        sys.stdout.flush()
        sys.stderr.flush()
        return Outcome(code, out.getvalue().decode(), err.getvalue().decode())


def bare_environment(**variables):
    """An empty environment with the throwaway home of the test."""
    path = os.pathsep.join([str(PROGRAM_FOLDER), os.environ["PATH"]])
    return {"PATH": path, "HOME": os.environ["HOME"], "PLAINLY_MODEL": os.environ["PLAINLY_MODEL"], **variables}


def plainly_program(*arguments, stdin="", **variables):
    """As a real process, in a bare environment."""
    command = [PROGRAM_FOLDER / "plainly", *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin.encode(), capture_output=True, env=bare_environment(**variables), timeout=300
    )
    return Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())


def require_program(name):
    """The path of an outside program. Without it a user sees a named skip, and CI fails."""
    if found := shutil.which(name):
        return found
    if os.environ.get("REQUIRE_PROGRAMS"):
        pytest.fail(f"the program `{name}` is not on PATH")
    return pytest.skip(f"the program `{name}` is not on PATH")
