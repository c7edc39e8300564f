"""Does in memory what the tool `apply_patch` will do.

It accepts more than the tool does. For a patch that the tool refuses, the tool reports its own error.
"""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from plainly.files import read_text
from plainly.gates.events import Patch
from plainly.gates.replacing import TO_ASCII
from plainly.oracle.source import LINE_END

_HEADER = re.compile(r"\*\*\* (Add|Update|Delete) File: (.+)")
_MOVE, _END_OF_FILE, _END = "*** Move to: ", "*** End of File", "*** End Patch"

# The tool compares lines in each of these forms, and takes the first form that has a match.
_FORMS: tuple[Callable[[str], str], ...] = (str, str.rstrip, str.strip, lambda line: line.strip().translate(TO_ASCII))


@dataclass(frozen=True)
class FileChange:
    """A new file has an empty `before`, and a deleted file an empty `after`. A moved file has its new path."""

    path: Path
    before: str
    after: str


@dataclass
class _Section:
    verb: str
    name: str
    new_name: str = ""
    lines: list[str] = field(default_factory=list)


@dataclass
class _Hunk:
    anchor: str = ""  # The hunk applies after this line.
    lines: list[tuple[str, str]] = field(default_factory=list)  # Each with its sign.
    at_end: bool = False


def changes_of(patch: Patch, wanted: Callable[[Path], bool]) -> list[FileChange]:
    """Only the files that are `wanted`, so a patch that deletes an image never reads it."""
    changes: dict[Path, FileChange] = {}

    def known(path: Path) -> FileChange:
        if path in changes:
            return changes[path]
        text = read_text(path) if path.is_file() else ""
        return FileChange(path, text, text)

    for section in _sections(patch.text):
        names = (section.name, section.new_name or section.name)
        source, target = (Path(os.path.normpath(patch.cwd / name)) for name in names)
        if not (wanted(source) or wanted(target)):
            continue
        old = known(source)
        after = _result(section, old.after)
        if after is not None:
            changes[source] = FileChange(source, "", "")  # A move takes the old text along, so it cuts no fault.
            changes[target] = FileChange(target, old.before, after)
    return [change for change in changes.values() if wanted(change.path)]


def _sections(text: str) -> list[_Section]:
    sections: list[_Section] = []
    for line in re.split(r"\r?\n", text.strip()):
        current = sections[-1] if sections else None
        # In an update, a space at the start makes a line of context, even if it looks like a marker.
        marker = line.rstrip() if current and current.verb == "Update" else line.strip()
        if header := _HEADER.fullmatch(marker):
            sections.append(_Section(header[1], header[2]))
        elif marker == _END:
            break
        elif current and marker.startswith(_MOVE):
            current.new_name = marker.removeprefix(_MOVE)
        elif current:
            current.lines.append(line)
    return sections


def _result(section: _Section, before: str) -> str | None:
    """None if the old lines are not in the file."""
    if section.verb == "Update":
        lines = _updated(LINE_END.split(before), section.lines)
    else:
        lines = [line[1:] for line in section.lines if line.startswith("+") and section.verb == "Add"]
    return None if lines is None else "".join(f"{line}\n" for line in lines)


def _hunks(lines: list[str]) -> Iterator[_Hunk]:
    hunk = _Hunk()
    for line in lines:
        if line.startswith("@@"):
            yield hunk
            hunk = _Hunk(line.rstrip()[3:])
        elif line.rstrip() == _END_OF_FILE:
            hunk.at_end = True
        elif line[:1] in ("", " ", "+", "-") and not hunk.at_end:
            hunk.lines.append((line[:1] or " ", line[1:]))
    yield hunk


def _updated(old: list[str], patch_lines: list[str]) -> list[str] | None:
    old = old if old[-1] else old[:-1]
    added: list[list[str]] = [[] for _ in range(len(old) + 1)]  # Before each old line, and at the end.
    kept = [[line] for line in old] + [[]]  # Context can match loosely, and then the file keeps its own form.
    position = 0
    for hunk in _hunks(patch_lines):
        if hunk.anchor:
            if (anchor := _find(old, [hunk.anchor], position)) is None:
                return None
            position = anchor + 1
        if all(sign == "+" for sign, _ in hunk.lines):  # With no old line, the tool adds to the end of the file.
            added[-1] += [text for _, text in hunk.lines]
            continue
        if not (found := _place(old, hunk, position)):
            return None
        position, lines = found
        after_context = position
        for sign, text in lines:
            if sign == "+":
                added[after_context].append(text)
            elif sign == "-":
                kept[position], position = [], position + 1
            else:
                after_context = position = position + 1
    return [line for new, same in zip(added, kept, strict=True) for line in new + same]


def _place(old: list[str], hunk: _Hunk, start: int) -> tuple[int, list[tuple[str, str]]] | None:
    """Where the hunk starts, and its lines."""
    for lines in (hunk.lines, _without_empty_end(hunk.lines)):
        wanted = [text for sign, text in lines if sign != "+"]
        first = max(start, len(old) - len(wanted)) if hunk.at_end and wanted else start
        if (found := _find(old, wanted, first)) is not None:
            return found, lines
    return None


def _without_empty_end(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """An empty last line on the old side can stand for the end of the file. The new side then loses its own."""
    last = max(index for index, (sign, _) in enumerate(lines) if sign != "+")
    if lines[last][1]:
        return lines
    lines = lines[:last] + [("+", "")] * (lines[last][0] == " ") + lines[last + 1 :]
    new = [index for index, (sign, _) in enumerate(lines) if sign != "-"]
    if new and not lines[new[-1]][1]:
        lines[new[-1] : new[-1] + 1] = [("-", "")] * (lines[new[-1]][0] == " ")
    return lines


def _find(lines: list[str], wanted: list[str], start: int) -> int | None:
    if not wanted:
        return start
    for form in _FORMS:
        # One search in a joined text stays linear, also where many lines are the same.
        text, pattern = ("\n" + "".join(f"{form(line)}\n" for line in part) for part in (lines[start:], wanted))
        if (found := text.find(pattern)) >= 0:
            return start + text.count("\n", 0, found)
    return None
