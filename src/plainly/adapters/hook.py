"""Answers one event of a host. The resident process and the client run this same function."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from plainly.adapters.host import Hook, Host, Json
from plainly.adapters.hosts import find_host, is_borrowed
from plainly.errors import PlainlyError
from plainly.gates.screening import screen
from plainly.gates.verdict import Verdict

# The parsers of the formats are not made for threads, and two events at once only take more memory.
_one_at_a_time = threading.Lock()


def answer_hook(arguments: Sequence[str], data: bytes, cwd: str, environ: Mapping[str, str]) -> str:
    """The text for the host. Only a wrong name of a host raises."""
    host = find_host(arguments[0])
    hook = Hook({}, arguments[1:], Path(cwd), environ)
    try:
        hook = replace(hook, payload=_payload(data))
        verdict = Verdict() if is_borrowed(arguments[0], hook) else _verdict(host, hook)
    except Exception as error:  # Whatever fails, the host gets an answer in its own format.
        from plainly.gates.dispatch import failure_verdict

        verdict = failure_verdict(error, host.caller(hook))
    answer = host.encode(verdict, hook)
    lines = answer if isinstance(answer, list) else [] if answer is None else [answer]
    return "".join(json.dumps(line) + "\n" for line in lines)


@cache
def warm_up() -> None:
    """Load the language model before the first text needs it."""
    from plainly.oracle.language import parse
    from plainly.oracle.language.model import forbid_downloads

    forbid_downloads()
    with suppress(PlainlyError):  # The event that needs the model reports this to the user.
        parse("The gates are ready.")


def _payload(data: bytes) -> Json:
    try:
        payload = json.loads(data)
    except ValueError as error:
        raise PlainlyError(f"The event of the host is not JSON: {error}.") from error
    if not isinstance(payload, dict):
        raise PlainlyError("The event of the host is not a JSON object.")
    return payload


def _verdict(host: Host, hook: Hook) -> Verdict:
    event, caller = host.decode(hook), host.caller(hook)
    if event is None or not screen(event, caller):
        return Verdict()
    from plainly.gates.dispatch import decide
    from plainly.oracle.language.model import forbid_downloads

    forbid_downloads()
    with _one_at_a_time:
        return decide(event, caller)
