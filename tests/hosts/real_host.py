"""What the drivers of the real programs share: each talks to the scripted API."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

from evals.gates.agents import Job
from tests.hosts.driving import Driver, Turn
from tests.hosts.terminal import Terminal
from tests.support.command import bare_environment, require_program
from tests.support.scripted_api import DUMMY_KEY, ScriptedApi

SECONDS = 180


class RealHost(Driver):
    def __init__(self, project, program):
        super().__init__(project)
        self.program = require_program(program)
        self._stack = ExitStack()
        self.api = self._stack.enter_context(ScriptedApi())

    def prepare(self, agent, model):
        """The `agent` of the evals points the program at the API, in the throwaway home."""
        job = Job(self.host, model, self.api.openai_url, DUMMY_KEY, False, False, 1, 0)
        self.variables |= agent.prepare(job, Path.home())

    def converse(self, prompt):
        """Send one prompt of the session, and give all that the user saw."""
        raise NotImplementedError

    def translate(self, step):
        """A step of a scenario as a step of the API."""
        raise NotImplementedError

    def steps_before(self, step):
        """The steps of the API that this host needs first. A scenario does not see them."""
        return []

    def turn(self, prompt, *script, rewrites=()):
        steps, waiting, told, asked = [], list(rewrites), [], []
        for step in script or ["Done."]:
            steps += [*((first, False) for first in self.steps_before(step)), (self.translate(step), True)]

        def answer(request):
            if "<passage" in request.user:
                asked.append(request.user)
                return _next(waiting)
            step, is_scripted = _next(steps)
            told.extend([request.text] * is_scripted)
            return step

        self.api.play(answer)
        return Turn(self.converse(prompt), told, asked)

    def terminal(self, *arguments):
        """Start the program with its own screen."""
        command = [self.program, *arguments]
        return self._stack.enter_context(Terminal(command, self.project, bare_environment(**self.variables)))

    def close(self):
        self._stack.close()

    def run(self, *arguments):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.project,
            env=bare_environment(**self.variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=SECONDS,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout


def _next(queue):
    """The last item repeats."""
    return queue.pop(0) if len(queue) > 1 else queue[0]
