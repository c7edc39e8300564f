"""The baseline file: the findings that a project accepts for now.

It is JSON Lines. After the header, each line is one finding with no line number, and the lines are sorted.
So an edit elsewhere changes nothing here. Git reports a conflict when two branches change lines that touch, so a line
with only the name of a file starts each group. That line stays when the last finding of the file goes.
"""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from plainly.errors import PlainlyError
from plainly.fence import check_project_files
from plainly.files import read_bytes, write_text
from plainly.limits import MAX_BASELINE_BYTES
from plainly.oracle.changes import identity
from plainly.oracle.finding import Finding
from plainly.oracle.source import BOM, Span
from plainly.terminal import printable

FILE_NAME = ".plainly-baseline.jsonl"
_VERSION = 1
_CONFLICT_MARKS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")


class _Header(msgspec.Struct, rename="kebab"):
    plainly_baseline: int


class BaselineEntry(NamedTuple):
    path: str  # From the project folder, with forward slashes.
    rule: str
    words: str
    sentence: str

    def as_finding(self) -> Finding:
        """A finding with this identity and no place."""
        return Finding(self.rule, "error", "", self.path, 0, 0, 0, 0, Span(0, 0), self.words, self.sentence)


class Baseline:
    def __init__(self, root: Path, entries: Mapping[str, list[BaselineEntry]]) -> None:
        """`entries` has a list for the name of each file."""
        self.root = root.resolve()
        self.entries = entries

    @property
    def file(self) -> Path:
        return self.root / FILE_NAME

    def __len__(self) -> int:
        return sum(map(len, self.entries.values()))

    @classmethod
    def read(cls, root: Path, *, settle_conflict: bool = False) -> "Baseline":
        """The baseline of a project. It is empty if there is no file. To settle a conflict, it takes both sides."""
        file = root / FILE_NAME
        check_project_files(root, file)
        return cls(root, _parse(file, settle_conflict))

    def write(self) -> None:
        lines: list[object] = [_Header(_VERSION)]
        for name in sorted(self.entries):
            lines += [name, *sorted(self.entries[name])]
        content = msgspec.json.Encoder().encode_lines(lines)
        if len(content) > MAX_BASELINE_BYTES:
            raise PlainlyError(f"{self.file}: there are too many findings to record. Exclude files, or turn off rules.")
        check_project_files(self.root, self.file)
        write_text(self.file, content.decode())

    def name_of(self, path: Path) -> str:
        return printable(os.path.relpath(os.path.realpath(path), self.root).replace(os.sep, "/"))

    def recorded(self, path: Path, findings: Sequence[Finding]) -> list[Finding]:
        """The entries that can stand for the findings of a file. Text from a file that is gone keeps its entries."""
        names = [self.name_of(path)]
        if self._gone_files:
            names += (name for finding in findings for name in self._gone_files.get(identity(finding), ()))
        return [entry.as_finding() for name in dict.fromkeys(names) for entry in self.entries.get(name, ())]

    @cached_property
    def _gone_files(self) -> dict[tuple[str, ...], list[str]]:
        """For the identity of a finding, the files that had it and no longer exist."""
        names: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name, entries in self.entries.items():
            if not os.path.exists(self.root / name):
                for entry in entries:
                    names[entry[1:]].append(name)
        return names


def _parse(file: Path, settle_conflict: bool) -> dict[str, list[BaselineEntry]]:
    lines = read_bytes(file, MAX_BASELINE_BYTES).removeprefix(BOM.encode()).splitlines()
    decoder = msgspec.json.Decoder(_Header | BaselineEntry | str)
    entries: dict[str, list[BaselineEntry]] = {}
    has_header = False
    for number, line in enumerate(lines, 1):
        if line.startswith(_CONFLICT_MARKS) and not settle_conflict:
            raise PlainlyError(f"{file}:{number}: this is a merge conflict. `plainly baseline --prune` settles it.")
        if not line.strip() or line.startswith(_CONFLICT_MARKS):
            continue
        try:
            item = decoder.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _damaged(file, number) from error
        if isinstance(item, _Header):
            has_header, version = True, item.plainly_baseline
            if version > _VERSION:
                raise PlainlyError(f"{file}: a newer plainly wrote this baseline (format {version}). Upgrade plainly.")
        elif not has_header:
            raise _damaged(file, number)
        elif isinstance(item, str):
            entries.setdefault(item, [])
        else:
            entries.setdefault(item.path, []).append(item)
    return entries


def _damaged(file: Path, line: int) -> PlainlyError:
    return PlainlyError(
        f"{file}:{line}: this line does not have the form of a baseline, which is JSON Lines in UTF-8. "
        "Restore the file, or delete it and run `plainly baseline`."
    )
