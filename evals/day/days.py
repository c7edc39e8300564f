"""The record of a working day: a repository, and the prompts, tool calls and replies of an agent in it."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec

from plainly.errors import PlainlyError
from plainly.files import read_text
from plainly.oracle.source import BOM


class Call(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tool: Literal["Write", "Edit", "Bash", "NotebookEdit", "mcp__files__write_file"]
    path: str = ""
    content: str = ""
    old: str = ""
    new: str = ""
    command: str = ""
    mode: str = ""
    cell_id: str = ""
    cell_type: str = ""


class Turn(msgspec.Struct, frozen=True):
    prompt: str
    reply: str
    calls: tuple[Call, ...] = ()


class Day(msgspec.Struct, frozen=True):
    files: dict[str, str]
    turns: list[Turn]


def read_day(path: Path) -> Day:
    try:
        return msgspec.toml.decode(read_text(path).removeprefix(BOM), type=Day)
    except msgspec.DecodeError as error:
        raise PlainlyError(f"{path}: this is not a valid day: {error}.") from error


def transcript(day: Day, objections: Mapping[int, str]) -> str:
    """For a reader. The calls have numbers from 1, and `objections` has a text for some of those numbers."""
    return "\n".join(_lines(day, objections))


def _lines(day: Day, objections: Mapping[int, str]) -> Iterator[str]:
    numbers = count(1)
    yield from (f'<file path="{name}">\n{text}\n</file>' for name, text in day.files.items())
    for turn in day.turns:
        yield f"<developer>\n{turn.prompt}\n</developer>"
        for call, number in zip(turn.calls, numbers, strict=False):
            yield f'<call number="{number}">'
            yield from (f"<{key}>{value}</{key}>" for key, value in msgspec.structs.asdict(call).items() if value)
            if number in objections:
                yield f"<objection>\n{objections[number]}\n</objection>"
            yield "</call>"
