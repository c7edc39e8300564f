"""Gives each sheet to a model, in a request of its own."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from evals.arms.options import Model
from evals.common.records import read_records
from evals.reading.sheets import KEY, Entry
from plainly.concurrency import concurrently
from plainly.errors import PlainlyError
from plainly.files import read_text, write_text
from plainly.writer_protocol import Request

_ROLE = "You review proposed edits to technical documents."


class Label(msgspec.Struct, frozen=True):
    id: int
    meaning: Literal["same", "shade", "changed"]
    quality: Literal["better", "equal", "worse"]
    merge: bool
    why: str = ""
    model: str = ""


def read_sheets(folder: Path, model: Model, jobs: int) -> None:
    """A sheet that has its answers gets no second reading."""
    entries = read_records(folder / KEY, Entry)

    def read(reader: int) -> str | None:
        answer = model.writer.write(Request(_ROLE, read_text(folder / f"sheet-{reader}.txt")))
        labels, wanted = _labels_in(answer.text), [entry.id for entry in entries if entry.reader == reader]
        if missing := [number for number in wanted if number not in labels]:
            return f"The answer to sheet-{reader}.txt has no label for id {missing[0]}. {answer.fault or ''}".strip()
        named = [msgspec.structs.replace(labels[number], model=model.name) for number in wanted]
        write_text(folder / f"answers-{reader}.jsonl", msgspec.json.Encoder().encode_lines(named).decode())
        return None

    waiting = sorted({one.reader for one in entries if not (folder / f"answers-{one.reader}.jsonl").exists()})
    if faults := list(filter(None, concurrently(read, waiting, jobs))):
        raise PlainlyError(f"{faults[0]} Run the command again for the sheets that have no answers.")


def _labels_in(answer: str) -> dict[int, Label]:
    labels = {}
    for line in answer.splitlines():
        with suppress(msgspec.DecodeError):  # A fence or a remark.
            label = msgspec.json.decode(line.rstrip(" ,"), type=Label)
            labels[label.id] = label
    return labels
