"""Gives labelled pairs to the real `plainly guard`, as the sections of a page."""

import subprocess
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from evals.guard.pairs import Pair
from plainly.errors import PlainlyError
from plainly.files import write_text


class _Entry(msgspec.Struct):
    old_line: int | None
    new_line: int | None
    message: str = ""
    reason: str = ""


class _Output(msgspec.Struct):
    breaches: list[_Entry]
    unreviewed: list[_Entry] = []


def breaches_on_pages(pairs: Sequence[Pair], flags: Sequence[str]) -> dict[str, list[str]]:
    """The messages for each pair, by id. A page holds each source once, so a judge never sees two of its rewrites."""
    pages: defaultdict[int, list[Pair]] = defaultdict(list)
    seen: Counter[str] = Counter()
    for pair in Random(0).sample(pairs, len(pairs)):
        seen[pair.source] += 1
        pages[seen[pair.source]].append(pair)
    return {key: found for page in pages.values() for key, found in _judge_page(page, flags).items()}


def _judge_page(pairs: list[Pair], flags: Sequence[str]) -> dict[str, list[str]]:
    old = [f"## Section {number}\n\n{pair.source}\n\n" for number, pair in enumerate(pairs, 1)]
    new = [f"## Section {number}\n\n{pair.rewrite}\n\n" for number, pair in enumerate(pairs, 1)]
    output = _guard("".join(old), "".join(new), flags)
    if output.unreviewed:
        raise PlainlyError(f"{len(output.unreviewed)} passages got no verdict. {output.unreviewed[0].reason}")
    found: dict[str, list[str]] = {pair.id: [] for pair in pairs}
    for breach in output.breaches:
        sections, line = (old, breach.old_line) if breach.old_line else (new, breach.new_line or 1)
        ends = list(accumulate(section.count("\n") for section in sections))
        found[pairs[bisect_right(ends, line - 1)].id].append(breach.message)
    return found


def _guard(old: str, new: str, flags: Sequence[str]) -> _Output:
    with TemporaryDirectory() as folder:
        paths = Path(folder, "old.md"), Path(folder, "new.md")
        for path, text in zip(paths, (old, new), strict=True):
            write_text(path, text)
        command = [sys.executable, "-m", "plainly", "guard", *map(str, paths), "--format", "json", *flags]
        run = subprocess.run(command, capture_output=True, encoding="utf-8")
    if run.returncode not in (0, 1):
        raise PlainlyError(f"plainly guard failed: {run.stderr.strip()}")
    return msgspec.json.decode(run.stdout, type=_Output)
