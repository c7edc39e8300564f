"""Reads JSON Lines files."""

from pathlib import Path
from typing import Protocol, TypeVar

import msgspec

from plainly.errors import PlainlyError
from plainly.files import read_text

T = TypeVar("T")


def read_records(path: Path, kind: type[T]) -> list[T]:
    """Each line of a file as a `kind`, which is a `msgspec.Struct` as a rule."""
    records = []
    for number, line in enumerate(read_text(path).removeprefix("\ufeff").split("\n"), start=1):
        try:
            if line.strip():
                records.append(msgspec.json.decode(line, type=kind))
        except msgspec.DecodeError as error:
            raise PlainlyError(f"{path}:{number}: this line is not a valid record: {error}.") from error
    return records


class _Named(Protocol):
    @property
    def id(self) -> str: ...


Input = TypeVar("Input", bound=_Named)


def read_inputs(path: Path, kind: type[Input], limit: int | None = None) -> list[Input]:
    inputs = read_records(path, kind)
    if not inputs or len({one.id for one in inputs}) < len(inputs):
        raise PlainlyError(f"{path}: the file needs at least one record, and each record needs its own id.")
    return inputs[:limit]
