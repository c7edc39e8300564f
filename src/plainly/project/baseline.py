"""The baseline file: the findings that a project accepts for now.

It is JSON Lines. After the header, each line is one finding with no line number, and the lines are sorted.
So an edit elsewhere changes nothing here, and git can merge two versions.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from plainly.errors import PlainlyError
from plainly.files import write_text
from plainly.oracle.changes import identity
from plainly.oracle.finding import Finding
from plainly.oracle.source import BOM, Span
from plainly.terminal import printable

FILE_NAME = ".plainly-baseline.jsonl"
_VERSION = 1


class _Header(msgspec.Struct, rename="kebab"):
    plainly_baseline: int


class Entry(NamedTuple):
    path: str  # From the project folder, with forward slashes.
    rule: str
    words: str
    sentence: str

    def as_finding(self) -> Finding:
        """A finding with this identity and no place."""
        return Finding(self.rule, "error", "", self.path, 0, 0, 0, 0, Span(0, 0), self.words, self.sentence)


class Baseline:
    def __init__(self, root: Path, entries: Iterable[Entry] = ()) -> None:
        self.root = root.resolve()
        self.entries = list(entries)

    @property
    def file(self) -> Path:
        return self.root / FILE_NAME

    @classmethod
    def read(cls, root: Path) -> "Baseline":
        """The baseline of a project. It is empty if there is no file."""
        file = root / FILE_NAME
        return cls(root, _parse(file) if file.exists() else ())

    def write(self) -> None:
        lines = [_Header(_VERSION), *sorted(self.entries)]
        write_text(self.file, msgspec.json.Encoder().encode_lines(lines).decode())

    def name_of(self, path: Path) -> str:
        return printable(os.path.relpath(path.resolve(), self.root).replace(os.sep, "/"))

    def recorded(self, path: Path, findings: Sequence[Finding]) -> list[Finding]:
        """The entries that can stand for the findings of a file. Text from a file that is gone keeps its entries."""
        entries = self._by_path.get(self.name_of(path), [])
        if self._orphans:
            moved = dict.fromkeys(map(identity, findings))
            entries = entries + [entry for key in moved for entry in self._orphans.get(key, [])]
        return [entry.as_finding() for entry in entries]

    @cached_property
    def _by_path(self) -> dict[str, list[Entry]]:
        groups = defaultdict(list)
        for entry in self.entries:
            groups[entry.path].append(entry)
        return groups

    @cached_property
    def _orphans(self) -> dict[tuple[str, ...], list[Entry]]:
        groups: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        for name, entries in self._by_path.items():
            if not os.path.exists(self.root / name):
                for entry in entries:
                    groups[entry[1:]].append(entry)
        return groups


def _parse(file: Path) -> list[Entry]:
    lines = file.read_bytes().removeprefix(BOM.encode()).splitlines() or [b""]
    entries, number = [], 1
    try:
        version = msgspec.json.decode(lines[0], type=_Header).plainly_baseline
        if version > _VERSION:
            raise PlainlyError(f"{file}: a newer plainly wrote this baseline (format {version}). Upgrade plainly.")
        for number, line in enumerate(lines[1:], 2):  # noqa: B007 (the error message reads `number`)
            if line.strip():
                entries.append(msgspec.json.decode(line, type=Entry))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise PlainlyError(
            f"{file}:{number}: this is not a baseline line. After a merge conflict, keep the lines of both sides. "
            "To start again, delete the file and run `plainly baseline`."
        ) from error
    return entries
