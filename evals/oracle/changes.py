"""The findings that the working tree adds or removes, against a git revision."""

import io
import os
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from evals.common.tables import markdown_table
from plainly.errors import PlainlyError

_LISTER = Path(__file__).with_name("list_findings.py")


class Seen(NamedTuple):
    path: str
    line: int
    column: int
    rule: str
    words: str
    context: str


def compare(folder: Path, checkout: Path, base: str, rules: Sequence[str]) -> str:
    with TemporaryDirectory() as old_checkout:
        archive = _run(["git", "archive", "--format=zip", "--end-of-options", base, "src"], checkout, os.environ.copy())
        zipfile.ZipFile(io.BytesIO(archive)).extractall(old_checkout)
        before = _findings(Path(old_checkout), folder, rules)
    after = _findings(checkout, folder, rules)
    added, removed = after - before, before - after
    if not added and not removed:
        return f"No change against {base}. Findings: {len(after)}."
    counts = [Counter(seen.rule for seen in group) for group in (before, added, removed)]
    table = markdown_table(
        ("Rule", f"At {base}", "Added", "Removed"),
        ((rule, *(count[rule] for count in counts)) for rule in sorted(counts[1] | counts[2])),
    )
    lines = [
        f"{sign} {seen.path}:{seen.line}:{seen.column} {seen.rule} [{seen.words}] {seen.context}"
        for seen, sign in sorted((dict.fromkeys(added, "+") | dict.fromkeys(removed, "-")).items())
    ]
    return "\n".join([*lines, "", table])


def _findings(checkout: Path, folder: Path, rules: Sequence[str]) -> set[Seen]:
    """Each version of plainly needs a process of its own."""
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    listing = _run([sys.executable, "-P", str(_LISTER), *rules], folder, environment)
    return set(msgspec.json.decode(listing, type=list[Seen]))


def _run(command: list[str], folder: Path, environment: dict[str, str]) -> bytes:
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise PlainlyError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return done.stdout
