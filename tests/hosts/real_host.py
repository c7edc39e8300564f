"""What the drivers of pi and Codex share: a real program that talks to the scripted API."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

from evals.gates.agents import Job
from tests.hosts.driving import Driver, Turn
from tests.support.command import bare_environment, require_program
from tests.support.scripted_api import DUMMY_KEY, ScriptedApi

SECONDS = 180


class RealHost(Driver):
    def __init__(self, project, program, agent, model):
        """The `agent` of the evals points the program at the API, in the throwaway home."""
        super().__init__(project)
        self.program = require_program(program)
        self._stack = ExitStack()
        self.api = self._stack.enter_context(ScriptedApi())
        job = Job(self.host, model, self.api.openai_url, DUMMY_KEY, False, False, 1, 0)
        self.variables |= agent.prepare(job, Path.home())

    def converse(self, prompt):
        """Send one prompt of the session, and give all that the user saw."""
        raise NotImplementedError

    def translate(self, step):
        """A step of a scenario as a step of the API."""
        raise NotImplementedError

    def turn(self, prompt, *script, rewrites=()):
        steps, waiting = [self.translate(step) for step in script or ["Done."]], list(rewrites)
        told, asked = [], []

        def answer(request):
            is_question = "<passage" in request.user
            (asked if is_question else told).append(request.user if is_question else request.text)
            queue = waiting if is_question else steps
            return queue.pop(0) if len(queue) > 1 else queue[0]

        self.api.play(answer)
        return Turn(self.converse(prompt), told, asked)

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
