"""Stands in for a host that no test can run. It reads the installed hooks and runs them as the docs of the host say."""

import itertools
import json
import subprocess

from tests.hosts.driving import Driver, Turn
from tests.support.command import bare_environment

_MOST_STEPS = 20


class DocumentedHost(Driver):
    def __init__(self, project):
        super().__init__(project)
        self.read = []  # All that the model read in this session.
        self.shown = []

    def turn(self, prompt, *script, rewrites=()):
        self.shown, told = [], []
        script = script or ["Done."]
        if self.submit(prompt):
            for step in itertools.chain(script, [script[-1]] * _MOST_STEPS):
                self.before_model(len(told))
                told.append("\n".join(self.read))
                if not isinstance(step, str):
                    self.use_tool(step)
                    continue
                self.read.append(step)
                self.shown.append(step)
                if self.stops_after(step):
                    break
        return Turn("\n".join(self.shown), told, [])

    def submit(self, prompt):
        """Say whether the prompt goes to the model."""
        raise NotImplementedError

    def before_model(self, number):
        """`number` counts the calls of the model in this turn, from 0."""

    def use_tool(self, step):
        raise NotImplementedError

    def stops_after(self, reply):
        raise NotImplementedError

    def entries(self, file, table, event):
        return json.loads(file.read_text()).get(table, {}).get(event, []) if file.exists() else []

    def shell(self, command, cwd, payload=None):
        environ = bare_environment(**self.variables)
        text = json.dumps(payload)
        return subprocess.run(
            ["sh", "-c", command], input=text, cwd=cwd, env=environ, capture_output=True, text=True, timeout=120
        )
