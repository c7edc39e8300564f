"""Drives the real `pi` against the scripted API. Its RPC mode also reports the footer, the widget and each notice."""

import json
import subprocess
import threading
from functools import cached_property

from evals.gates import agents
from tests.hosts.driving import USUAL, Edits, Runs, Writes
from tests.hosts.real_host import SECONDS, RealHost
from tests.support.command import bare_environment
from tests.support.scripted_api import Call, Reply


class Pi(RealHost):
    host = "pi"
    abilities = USUAL | {"repair", "warn", "notice", "hold"}

    def __init__(self, project):
        super().__init__(project, "pi")
        self.prepare(agents.Pi(), "scripted")
        self.options = ["--model", "eval/scripted"]
        self.events = []
        self.agrees = False  # The answer of the user to each question.

    def converse(self, prompt):
        first = len(self.events)
        self.request("prompt", message=prompt)
        self.wait()
        assert [event for event in self.events if event["type"] == "extension_error"] == []
        return "\n".join(text for event in self.events[first:] for text in _shown(event))

    def trust_project(self):
        self.options.append("--approve")

    def translate(self, step):
        match step:
            case Writes(path, text):
                return Call("write", {"path": path, "content": text})
            case Edits(path, old, new):
                return Call("edit", {"path": path, "edits": [{"oldText": old, "newText": new}]})
            case Runs(command, says):
                return Reply(says, [Call("bash", {"command": command})])
        return step

    def wait(self):
        if self.request("get_state")["isStreaming"]:
            self._read_until("agent_settled")

    def request(self, kind, **fields):
        print(json.dumps({"type": kind, **fields}), file=self._process.stdin, flush=True)
        response = self._read_until("response")
        assert response["success"], response
        return response.get("data")

    def ui(self, method, field):
        """What each call of this method gave to the screen."""
        return [event.get(field) for event in self.events if event.get("method") == method]

    @cached_property
    def _process(self):
        process = subprocess.Popen(
            [self.program, "--mode", "rpc", *self.options],
            cwd=self.project,
            env=bare_environment(**self.variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        watchdog = threading.Timer(SECONDS, process.kill)
        watchdog.start()
        self._stack.callback(watchdog.cancel)
        self._stack.callback(process.communicate)  # pi ends with its input.
        return process

    def _read_until(self, kind):
        for line in self._process.stdout:
            self.events.append(json.loads(line))
            if self.events[-1].get("method") == "confirm":
                answer = {"type": "extension_ui_response", "id": self.events[-1]["id"], "confirmed": self.agrees}
                print(json.dumps(answer), file=self._process.stdin, flush=True)
            if self.events[-1]["type"] == kind:
                return self.events[-1]
        raise AssertionError(f"pi ended with no {kind}: {self.events[-3:]}")


def _shown(event):
    """The terminal masks the stream of a held reply. `test_pi_package.py` checks that."""
    match event:
        case {"type": "message_end", "message": {"role": "assistant", "content": blocks}}:
            return [block["text"] for block in blocks if block["type"] == "text"]
        case {"method": "notify", "message": text}:
            return [text]
    return []
