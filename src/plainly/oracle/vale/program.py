"""Runs the program `vale`."""

import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

import msgspec

from plainly.errors import PlainlyError
from plainly.oracle.source import with_plain_line_ends
from plainly.settings.vale import ValeTarget

_MOST_SECONDS = 120  # A pattern of a style can backtrack without end.
_MOST_FILES_IN_A_RUN = 100
_FAILED = "Vale failed:"
_MISSING_STYLE = re.compile(r"style '(.*)' does not exist|The path '(.*)' does not exist")
_FRAME_OF_AN_ERROR = re.compile(r"^E\d+ \[.*\] Runtime error|Execution stopped with code \d+\.")


class Action(msgspec.Struct, frozen=True, rename="pascal"):
    name: str = ""
    params: tuple[str, ...] | None = None


class Alert(msgspec.Struct, frozen=True, rename="pascal"):
    check: str
    message: str
    severity: str
    line: int
    span: tuple[int, int]  # The first and the last column, in code points.
    match: str = ""
    action: Action = Action()


class _Failure(msgspec.Struct, rename="pascal"):
    text: str
    path: str = ""
    line: int = 0


Alerts = tuple[Alert, ...]


@lru_cache(maxsize=32)
def alerts_in(text: str, target: ValeTarget) -> Alerts:
    """One attempt of a rewrite reads the same text several times."""
    try:
        return _run(target.config, {target.name: text})[target.name]
    except PlainlyError as error:
        raise _about(target.name, error) from error


def alerts_in_each(texts: Sequence[tuple[str, ValeTarget]]) -> list[Alerts | PlainlyError]:
    """The start of Vale costs more than a page, so one run reads many. A format that fails spoils no other."""
    versions: defaultdict[ValeTarget, int] = defaultdict(int)
    groups: defaultdict[tuple[str, str, int], list[int]] = defaultdict(list)
    for index, (_, target) in enumerate(texts):
        versions[target] += 1  # Two versions of one file need two runs.
        groups[target.config, PurePath(target.name).suffix, versions[target]].append(index)
    results: dict[int, Alerts | PlainlyError] = {}
    for (config, _, _), group in groups.items():
        for start in range(0, len(group), _MOST_FILES_IN_A_RUN):
            names = {index: texts[index][1].name for index in group[start : start + _MOST_FILES_IN_A_RUN]}
            found = _for_each_file(config, {name: texts[index][0] for index, name in names.items()})
            results |= {index: found[name] for index, name in names.items()}
    return [results[index] for index in range(len(texts))]


def _for_each_file(config: str, texts: dict[str, str]) -> dict[str, Alerts | PlainlyError]:
    """Vale stops at the first file that it cannot read, so the others get a new run."""
    failures: dict[str, Alerts | PlainlyError] = {}
    while rest := {name: text for name, text in texts.items() if name not in failures}:
        try:
            return failures | _run(config, rest)
        except PlainlyError as error:
            blamed = [name for name in rest if _blames(error, name)]
            failures |= {name: _about(name, error) for name in blamed or rest}
    return failures


def _about(name: str, error: PlainlyError) -> PlainlyError:
    return error if _blames(error, name) else PlainlyError(f"{name}: {error}")


def _blames(error: PlainlyError, name: str) -> bool:
    return f"{_FAILED} {name}:" in str(error)


def check_setup(config: str) -> None:
    """A fault of the program or of a style is one error, and not one for each file."""
    alerts_in.cache_clear()
    _run(config, {"empty.txt": ""})


def _run(config: str, texts: Mapping[str, str]) -> dict[str, Alerts]:
    """Vale reads copies, because a candidate is in no file, and standard input has no path for a section to match."""
    program = shutil.which("vale")
    if program is None:
        raise PlainlyError("The program `vale` is not on PATH. Install it from https://vale.sh, or add --no-vale.")
    command = [str(Path(program).absolute()), f"--config={config}", "--output=JSON", "--no-exit", "--", *texts]
    try:
        with TemporaryDirectory(prefix="plainly-vale-") as folder:
            for name, text in texts.items():
                copy = Path(folder, name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(with_plain_line_ends(text).text.encode())
            done = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MOST_SECONDS, check=False
            )
    except subprocess.TimeoutExpired as error:
        raise PlainlyError(
            f"Vale did not finish in {_MOST_SECONDS} seconds. Check the patterns of its styles."
        ) from error
    except OSError as error:
        raise PlainlyError(f"Vale could not run: {error}.") from error
    if done.returncode:
        raise PlainlyError(_cause(done, config))
    try:
        found = msgspec.json.decode(done.stdout, type=dict[str, Alerts])
    except msgspec.DecodeError as error:
        raise PlainlyError(f"The output of {program} is not the JSON of Vale: {error}.") from error
    by_path = {PurePath(name): alerts for name, alerts in found.items()}
    return {name: by_path.get(PurePath(name), ()) for name in texts}


def _cause(done: "subprocess.CompletedProcess[bytes]", config: str) -> str:
    output = done.stderr or done.stdout
    try:
        failure = msgspec.json.decode(output, type=_Failure)
    except msgspec.DecodeError:
        failure = _Failure(output.decode(errors="replace") or f"its exit code is {done.returncode}")
    if missing := _MISSING_STYLE.search(failure.text):
        what = f'the style "{missing[1]}"' if missing[1] else f"the folder of styles {missing[2]}"
        return f"Vale does not find {what}, which {config} names. Run `vale sync`, or correct that file."
    place = f"{failure.path}:{failure.line}: " if failure.path else ""
    return f"{_FAILED} {place}{' '.join(_FRAME_OF_AN_ERROR.sub('', failure.text).split())[:400].rstrip('.')}."
