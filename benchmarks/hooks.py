"""Measures a hook as a host runs it, and the memory of the resident process. Run `python -m benchmarks.hooks`."""

import json
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import click

from benchmarks.drafts import new_draft
from benchmarks.timing import Command, describe_machine, time_once
from plainly.adapters.host import Json
from plainly.errors import PlainlyError
from plainly.oracle.language.model import ensure_model
from plainly.servers.resident import wire

WORDS = 460
BASELINE, EMPTY = "import socket, json", "pass"  # Code for Python. The targets are against the first.
LS, PROMPT, STOP = "ls", "UserPromptSubmit", "Stop"
WRITES = {f"Write of {words} new words": words for words in (60, WORDS)}
SHORT_WRITE, WRITE = WRITES
# In the order of a turn.
MOST_RATIO = {PROMPT: None, LS: 1.5, "make test": 1.5, SHORT_WRITE: 4.0, WRITE: 4.0, STOP: None}
MOST_MEGABYTES = 300

_PROGRAM = Path(sysconfig.get_path("scripts"), "plainly")
_REQUESTS_IN_SESSION = 100
_REPLY_WORDS = 120


@dataclass(frozen=True)
class Bench:
    """The plugin of Claude Code, in a throwaway home. The project is a clone of this repository."""

    home: Path
    environ: dict[str, str]
    chance: random.Random

    @property
    def project(self) -> Path:
        return self.home / "project"

    def plainly(self, *arguments: str) -> None:
        time_once(Command([_PROGRAM, *arguments], cwd=self.home, env=self.environ))

    def event(self, kind: str, number: int) -> Json:
        """Each write has its own file, so the cap on denials never lets one pass."""
        fields: Json
        if kind in WRITES:
            draft = {"file_path": f"draft-{number}-{WRITES[kind]}.md", "content": new_draft(WRITES[kind], self.chance)}
            fields = {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": draft}
        elif kind == STOP:
            fields = {"hook_event_name": kind, "last_assistant_message": new_draft(_REPLY_WORDS, self.chance)}
        elif kind == PROMPT:
            fields = {"hook_event_name": kind}
        else:
            fields = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": kind}}
        return {"session_id": str(number // _REQUESTS_IN_SESSION), "cwd": str(self.project), **fields}

    def seconds(self, kind: str, number: int) -> float:
        if kind in (BASELINE, EMPTY):
            return time_once(Command([sys.executable, "-c", kind], env=self.environ)).seconds
        launcher = self.home / ".claude/skills/plainly/hooks/launch.sh"
        event = json.dumps(self.event(kind, number)).encode()
        timing = time_once(Command(["sh", launcher], event, self.home, self.environ))
        _check_answer(kind, timing.output.decode())
        return timing.seconds


@contextmanager
def installed() -> Iterator[Bench]:
    # The folder is short, so the socket has its usual place in it.
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        environ = {"HOME": home, "PATH": os.defpath, "PLAINLY_MODEL": str(ensure_model())}
        bench = Bench(Path(home), environ, random.Random(0))
        time_once(Command(["git", "clone", "--quiet", Path(__file__).parents[1], bench.project], env=environ))
        bench.plainly("install", "claude-code")
        try:
            yield bench
        finally:
            bench.plainly("hook", "--stop")


def measure_speed(bench: Bench, rounds: int) -> dict[str, float]:
    """The median seconds. The commands take turns, and the first round only starts the resident process."""
    kinds = (EMPTY, BASELINE, *MOST_RATIO)
    turns = [{kind: bench.seconds(kind, number) for kind in kinds} for number in range(rounds + 1)]
    return {kind: median(turn[kind] for turn in turns[1:]) for kind in kinds}


def measure_memory(bench: Bench, requests: int) -> float:
    """The megabytes in memory after the requests. They go straight to the socket, which saves a start for each."""
    bench.seconds(WRITE, 0)
    [socket] = map(str, bench.home.glob(".local/state/plainly/resident/*.sock"))
    turn = [PROMPT, *[LS] * 6, WRITE, 'git commit -m "Warm the cache"', STOP]
    for number in range(requests):
        kind = turn[number % len(turn)]
        event = json.dumps(bench.event(kind, number)).encode()
        _check_answer(kind, _ask(socket, (wire.HOOK, wire.code_stamp(), ["claude-code"], event, "/", bench.environ)))
    listing = subprocess.run(["ps", "-Aww", "-o", "rss=,args="], capture_output=True, text=True, check=True).stdout
    [kibibytes] = [int(line.split()[0]) for line in listing.splitlines() if socket in line]
    return kibibytes * 1024 / 1e6


def _ask(socket: str, request: object) -> str:
    """Nothing starts a new process here, so one that passes its own limit on memory ends the benchmark."""
    connection = wire.connect(socket)
    try:
        wire.send(connection, request)
        return str(wire.receive(connection))
    finally:
        connection.close()


def _check_answer(kind: str, answer: str) -> None:
    """A hook that fails still exits with 0, and it is fast."""
    if "systemMessage" in answer or (kind in WRITES and "draft-" not in answer) or (kind == LS and answer):
        raise PlainlyError(f"The hook did not judge `{kind}`: {answer or 'no answer'}")


def _row(name: str, figure: str, target: str = "", is_met: bool = True) -> None:
    click.echo(f"| {name} | {figure} | {target} | {target and ('met' if is_met else 'missed')} |")


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=50, show_default=True, help="Runs of each command.")
@click.option("--requests", type=click.IntRange(1), default=10_000, show_default=True, help="Before the memory check.")
def main(rounds: int, requests: int) -> None:
    """Time the installed launcher against a bare start of Python, and measure the resident process."""
    click.echo(
        f"{describe_machine()}. Medians of {rounds} rounds.\n\n| Case | Measured | Target | |\n|---|---|---|---|"
    )
    try:
        with installed() as bench:
            seconds = measure_speed(bench, rounds)
            for code in (EMPTY, BASELINE):
                _row(f'`python -c "{code}"`', f"{seconds[code] * 1000:.0f} ms")
            for kind, most in MOST_RATIO.items():
                ratio, to_empty = seconds[kind] / seconds[BASELINE], seconds[kind] / seconds[EMPTY]
                figure = f"{seconds[kind] * 1000:.0f} ms, {ratio:.1f} times, and {to_empty:.1f} times `{EMPTY}`"
                _row(kind, figure, f"at most {most:g} times" if most else "", ratio <= (most or ratio))
            size = measure_memory(bench, requests)
            name = f"Memory after {requests:,} requests"
            _row(name, f"{size:.0f} MB", f"under {MOST_MEGABYTES} MB", size < MOST_MEGABYTES)
    except (PlainlyError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
