"""Times whole processes. Commands take turns, so a change in the load of the machine falls on all of them."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

from plainly.errors import PlainlyError
from plainly.linting.early_start import cores

_BYTES_IN_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    stdin: bytes = b""
    cwd: Path | None = None
    env: Mapping[str, str] | None = None
    exit_codes: Collection[int] = (0,)  # Any other code stops the benchmark, because a crash is fast.
    prepare: Callable[[], object] | None = None  # Runs before each start, outside the measured time.


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float  # Of the process and the children that it waited for.
    peak_megabytes: float  # Of the largest of those processes. Linux never reports less than the caller uses.
    output: bytes


def time_once(command: Command) -> Timing:
    if command.prepare:
        command.prepare()
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        stdin.write(command.stdin)
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command.arguments, stdin=stdin, stdout=stdout, stderr=stderr, cwd=command.cwd, env=command.env
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        if process.returncode not in command.exit_codes:
            shown, cause = " ".join(map(str, command.arguments)), stderr.read().decode(errors="replace").strip()
            raise PlainlyError(f"`{shown}` ended with exit code {process.returncode}: {cause}")
        peak = usage.ru_maxrss * _BYTES_IN_RSS_UNIT / 1e6
        return Timing(seconds, usage.ru_utime + usage.ru_stime, peak, stdout.read())


def time_in_turns(commands: Mapping[str, Command], rounds: int) -> dict[str, Timing]:
    """The median times, the highest peak and the last output of each command. A warm-up round does not count."""
    for command in commands.values():
        time_once(command)
    turns = [{name: time_once(command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: _summary([turn[name] for turn in turns]) for name in commands}


def describe_machine() -> str:
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    system = f"{platform.system()} {platform.machine()}"
    return f"{_processor()}, {cores()} cores, {gigabytes:.0f} GB, {system}, Python {platform.python_version()}"


def _summary(timings: list[Timing]) -> Timing:
    seconds, cpu_seconds, peaks, outputs = zip(*timings, strict=True)
    return Timing(median(seconds), median(cpu_seconds), max(peaks), outputs[-1])


def _processor() -> str:
    facts = Path("/proc/cpuinfo")
    lines = facts.read_text().splitlines() if facts.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or "unknown processor")
