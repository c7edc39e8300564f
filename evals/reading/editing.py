"""Makes the edited copy of the pages for one arm, and notes what that took."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from evals.arms.options import Model, choose_model
from evals.common.plain_prompt import ask_plain_prompt
from evals.common.store import current_commit
from evals.reading.pairs import page_names
from plainly import load_settings
from plainly.concurrency import concurrently
from plainly.errors import PlainlyError
from plainly.files import read_text, write_text
from plainly.writer_protocol import Usage

EFFORT = ".effort.json"
_BYTES_FOR_EACH_TOKEN = 4

Flags = Mapping[str, object]


class Effort(msgspec.Struct, frozen=True):
    model: str
    commit: str
    usage: Usage
    is_estimate: bool = False  # The tokens come from the size of the text.


def model_of(flags: Flags) -> Model:
    with TemporaryDirectory() as folder:
        return choose_model(load_settings(folder, dict(flags)), "This step")


def edit(arm: str, originals: Path, out: Path, flags: Flags, jobs: int) -> Effort:
    if out.exists() and any(out.iterdir()):
        raise PlainlyError(f"{out}: the folder is not empty. Delete it, or choose another one.")
    model = "no model" if arm == "builtin" else model_of(flags).name
    with TemporaryDirectory() as folder:
        # Far from any settings file, so that the settings of this checkout do not change a figure.
        pages, log = Path(shutil.copytree(originals, Path(folder, "pages"))), Path(folder, "sizes")
        if command := flags.get("writer.command"):
            meter = shlex.join([sys.executable, str(Path(__file__).with_name("meter.py")), str(log)])
            flags = {**flags, "writer.command": f"{meter} {command}"}
        commit = current_commit(Path(__file__).parent)
        usage = ARMS[arm](pages, flags, jobs)
        effort = Effort(model, commit, _estimate(log) if log.exists() else usage, log.exists())
        shutil.copytree(pages, out, dirs_exist_ok=True)
    write_text(out / EFFORT, msgspec.json.encode(effort).decode())
    return effort


def _estimate(log: Path) -> Usage:
    sizes = list(map(int, read_text(log).split()))
    return Usage(sum(sizes[::2]) // _BYTES_FOR_EACH_TOKEN, sum(sizes[1::2]) // _BYTES_FOR_EACH_TOKEN)


def _plain_prompt(pages: Path, flags: Flags, jobs: int) -> Usage:
    writer, settings = model_of(flags).writer, load_settings(pages)

    def edit_page(name: str) -> Usage:
        answer = ask_plain_prompt(read_text(pages / name), Path(name).name, settings, writer)
        write_text(pages / name, answer.text)
        return answer.usage

    return sum(concurrently(edit_page, page_names(pages), jobs), Usage())


def _plainly(pages: Path, flags: Flags, jobs: int) -> Usage:
    return _rewrite(pages, {**flags, "review.enabled": "true"}, jobs)


def _builtin(pages: Path, flags: Flags, jobs: int) -> Usage:
    return _rewrite(pages, {"writer.name": "builtin"}, jobs)


def _rewrite(pages: Path, flags: Flags, jobs: int) -> Usage:
    """The real command, as a user runs it."""
    command = [sys.executable, "-m", "plainly", "rewrite", str(pages), "--write", "--format=json", f"--jobs={jobs}"]
    done = subprocess.run([*command, *(f"--set={key}={value}" for key, value in flags.items())], stdout=subprocess.PIPE)
    if done.returncode not in (0, 1):
        raise PlainlyError("`plainly rewrite` failed, so the arm has no result.")
    summary = json.loads(done.stdout)["summary"]
    if summary["unreviewed"]:
        raise PlainlyError(f"{summary['unreviewed']} passages had no review, so the arm has no result.")
    return msgspec.convert(summary, Usage)


ARMS: dict[str, Callable[[Path, Flags, int], Usage]] = {
    "plainly": _plainly,
    "prompt": _plain_prompt,
    "builtin": _builtin,
}
