"""A scripted model API on loopback. It speaks Anthropic Messages, OpenAI chat completions and OpenAI Responses.

    with ScriptedApi([Call("Write", {...}), Reply("Next.", [Call(...)]), Failure(429), "Done."]) as api:
        subprocess.run(["claude", "-p", "..."], env=claude_environment(api))
    assert "a finding" in api.requests[1].text

A script is a list of steps, whose last step repeats, or a function from a `Received` to a step.
A step is a text, a `Call`, a `Reply`, a `Failure`, a `Raw`, a `Hang` or a `Drop`.
Anthropic clients take `api.url` as their base URL, and OpenAI clients take `api.openai_url`.
"""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from tests.support.command import bare_environment
from tests.support.scripted_wire import FORMATS, INPUT_TOKENS, OUTPUT_TOKENS, Call, Reply

__all__ = [
    "DUMMY_KEY",
    "INPUT_TOKENS",
    "OUTPUT_TOKENS",
    "Call",
    "Drop",
    "Failure",
    "Hang",
    "Raw",
    "Received",
    "Reply",
    "ScriptedApi",
    "claude_environment",
    "socks_proxy",
]

DUMMY_KEY = "dummy-key-for-tests"
_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@dataclass(frozen=True)
class Failure:
    status: int
    message: str = "scripted failure"
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Raw:
    """These very bytes, as the body of the answer."""

    body: bytes
    content_type: str = "application/json"
    status: int = 200


@dataclass(frozen=True)
class Hang:
    """No answer until the server stops. With `trickle`, an answer that starts and never ends."""

    trickle: bool = False


@dataclass(frozen=True)
class Drop:
    """A lost connection: before the answer, or in the middle of a reply with the text `midway`."""

    midway: str | None = None


@dataclass(frozen=True)
class Received:
    number: int  # From 0, in order of arrival.
    path: str
    headers: dict[str, str]  # The names are in lower case.
    body: dict

    @property
    def system(self):
        """The text of the system prompt."""
        own = [self.body.get("system"), self.body.get("instructions")]
        return _text_of(own + [turn for turn in self.turns if turn.get("role") in ("system", "developer")])

    @property
    def turns(self):
        return self.body.get("messages") or self.body.get("input") or []

    @property
    def user(self):
        """The text of the last turn of the user."""
        return _text_of([turn for turn in self.turns if turn.get("role") == "user"][-1:])

    @property
    def text(self):
        """All the text that the model reads, with the tool results but without the tool definitions."""
        return _text_of([self.body.get("system"), self.body.get("instructions"), self.turns])

    @property
    def tools(self):
        return [tool.get("function", tool).get("name") for tool in self.body.get("tools") or []]


def _text_of(value):
    if isinstance(value, dict):
        value = [value.get(key) for key in ("text", "content", "output")]
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text_of, value)))
    return value if isinstance(value, str) else ""


class ScriptedApi:
    def __init__(self, script=("Done.",)):
        self.requests = []
        self.stopped = threading.Event()
        self.called = threading.Event()  # Set at the first request.
        self._lock = threading.Lock()
        self.play(script)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.api = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.openai_url = f"{self.url}/v1"

    def play(self, script):
        """Change to another script, from its first step."""
        steps, first = script if callable(script) else list(script), len(self.requests)
        self._script = steps if callable(steps) else lambda request: steps[min(request.number - first, len(steps) - 1)]

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopped.set()
        self.server.shutdown()
        self.server.server_close()

    def step_for(self, path, headers, body):
        with self._lock:
            request = Received(len(self.requests), path, headers, body)
            self.requests.append(request)
        self.called.set()
        return self._script(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        self._fail(Failure(404, "no such path"))

    def do_POST(self):
        data = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.route = urlsplit(self.path).path
        if self.route not in FORMATS:
            return self.do_GET()
        self.body = json.loads(data)
        headers = {name.lower(): value for name, value in self.headers.items()}
        with suppress(ConnectionError):  # A client that ran out of time goes away.
            return self._act(self.server.api.step_for(self.route, headers, self.body))

    def _act(self, step):
        match step:
            case str():
                self._act(Reply(step))
            case Call():
                self._act(Reply(calls=[step]))
            case Reply():
                self._send(200, *self._encode(step))
            case Failure():
                self._fail(step)
            case Raw():
                self._send(step.status, step.body, step.content_type)
            case Hang():
                self._hang(step.trickle)
            case Drop(midway=str(text)):
                data, content_type = self._encode(Reply(text))
                self._start(200, len(data), content_type)
                self.wfile.write(data[: len(data) * 2 // 3])
            case Drop():
                self.close_connection = True
            case _:
                raise TypeError(f"not a step of a script: {step!r}")

    def _encode(self, reply):
        plain, stream = FORMATS[self.route]
        model = self.body.get("model", "scripted")
        if self.body.get("stream"):
            return "".join(stream(reply, model)).encode(), "text/event-stream"
        return json.dumps(plain(reply, model)).encode(), "application/json"

    def _fail(self, failure):
        error = {"type": _ERROR_TYPES.get(failure.status, "api_error"), "message": failure.message}
        data = json.dumps({"type": "error", "error": error}).encode()
        self._send(failure.status, data, "application/json", failure.headers)

    def _hang(self, trickle):
        self.close_connection = True
        if trickle:
            self._start(200, 10**9, self._encode(Reply())[1])
        while not self.server.api.stopped.wait(0.1):
            if trickle:
                self.wfile.write(b"\n")

    def _send(self, status, data, content_type, headers=None):
        self._start(status, len(data), content_type, headers)
        self.wfile.write(data)

    def _start(self, status, length, content_type, headers=None):
        self.send_response(status)
        fixed = {"content-type": content_type, "content-length": str(length), "connection": "close"}
        for name, value in {**fixed, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()


@contextmanager
def socks_proxy(target):
    """The address of a SOCKS5 proxy that hands each connection to the server `target`. With None, it is broken."""

    class Handler(StreamRequestHandler):
        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])  # The ways to log in.
            if target is None:
                self.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
                return
            self.wfile.write(b"\x05\x00")
            self.rfile.read(self.rfile.read(5)[4] + 2)  # The name of the host, and the port.
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            target.finish_request(self.request, self.client_address)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


def claude_environment(api, **variables):
    """The whole environment for the real `claude`: the throwaway home of the test, a dummy key and this API."""
    quiet = dict.fromkeys(["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER"], "1")
    return bare_environment(**{**quiet, "ANTHROPIC_BASE_URL": api.url, "ANTHROPIC_API_KEY": DUMMY_KEY, **variables})
