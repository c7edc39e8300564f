"""Joins the answers of the readers with the key."""

from pathlib import Path
from typing import Literal

import msgspec

from evals.common.intervals import wilson
from evals.common.records import read_records
from evals.common.tables import markdown_table
from evals.reading.sheets import KEY, Entry
from plainly.errors import PlainlyError


class Label(msgspec.Struct, frozen=True):
    id: int
    meaning: Literal["same", "shade", "changed"]
    quality: Literal["better", "equal", "worse"]
    merge: bool


def report(folder: Path) -> str:
    entries = read_records(folder / KEY, Entry)
    labels = {label.id: label for path in sorted(folder.glob("answers-*.jsonl")) for label in read_records(path, Label)}
    if missing := [entry.id for entry in entries if entry.id not in labels]:
        raise PlainlyError(f"{folder}: {len(missing)} edits have no answer, such as id {missing[0]}.")
    rows = []
    for arm in sorted({entry.arm for entry in entries}):
        own = [labels[entry.id] for entry in entries if entry.arm == arm]
        counts = [
            sum(label.quality == "better" for label in own),
            sum(label.quality == "worse" for label in own),
            sum(label.meaning == "changed" for label in own),
            sum(label.merge for label in own),
        ]
        rows.append([arm, len(own), *(f"{count}: {wilson(count, len(own)).show('.1%')}" for count in counts)])
    return markdown_table(["Arm", "Edits", "Better", "Worse", "Meaning changed", "Merged"], rows)
