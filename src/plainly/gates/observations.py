"""A local record of each decision of the gates, and of the user's marks on its findings."""

import os
import uuid
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from plainly.errors import PlainlyError
from plainly.files import make_private_folder
from plainly.gates.situation import Situation
from plainly.oracle.finding import Finding
from plainly.places import state_folder

Gate = Literal["write", "commit", "reply"]
Outcome = Literal["passed", "warned", "repaired", "blocked", "capped", "resent"]

_FORMAT = 1
_MONTHS_KEPT = 12
_SNIPPET_CHARACTERS = 300


class _Line(msgspec.Struct, frozen=True):
    version: int


class Sighting(msgspec.Struct, frozen=True, omit_defaults=True):
    """A finding. It has text only if the settings ask for snippets."""

    rule: str
    severity: str
    fixed: bool = False
    words: str = ""
    sentence: str = ""


class Observation(_Line, frozen=True):
    id: str
    time: datetime
    host: str
    mode: str
    gate: Gate
    outcome: Outcome
    words: int
    findings: list[Sighting]


class FindingMark(_Line, frozen=True):
    """The user's word on one finding. A later mark replaces an earlier one."""

    observation: str
    finding: int  # Its index in the observation.
    correct: bool


Line = TypeVar("Line", Observation, FindingMark)


def observe(
    situation: Situation,
    gate: Gate,
    outcome: Outcome,
    words: int,
    findings: Sequence[Finding],
    fixed: Sequence[Finding] = (),
) -> None:
    if situation.gates.observe == "off":
        return
    kept = _SNIPPET_CHARACTERS if situation.gates.observe == "snippets" else 0
    sightings = [
        Sighting(finding.rule, finding.severity, was_fixed, finding.words[:kept], finding.context[:kept])
        for group, was_fixed in ((fixed, True), (findings, False))
        for finding in group
    ]
    now = datetime.now(UTC).replace(microsecond=0)
    line = Observation(
        _FORMAT, uuid.uuid4().hex, now, situation.caller.host, situation.mode, gate, outcome, words, sightings
    )
    _append("decisions", line, now)


def mark(observation: Observation, finding: int, *, correct: bool) -> None:
    _append("marks", FindingMark(_FORMAT, observation.id, finding, correct), observation.time)


def read_observations() -> Iterator[Observation]:
    return _read("decisions", Observation)


def read_marks() -> dict[tuple[str, int], bool]:
    """Whether a finding was correct, by the id of its observation and its index."""
    return {(line.observation, line.finding): line.correct for line in _read("marks", FindingMark)}


def _folder() -> Path:
    return Path(state_folder(), "observations")


def _files(kind: str) -> list[Path]:
    return sorted(_folder().glob(f"{kind}-*.jsonl"))


def _append(kind: str, line: _Line, time: datetime) -> None:
    path = make_private_folder(_folder()) / f"{kind}-{time:%Y-%m}.jsonl"
    if not path.exists():
        for expired in _files(kind)[: 1 - _MONTHS_KEPT]:
            expired.unlink(missing_ok=True)
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    try:
        # One write in append mode is whole, so parallel hooks need no lock.
        os.write(descriptor, msgspec.json.encode(line) + b"\n")
    finally:
        os.close(descriptor)


def _read(kind: str, line_type: type[Line]) -> Iterator[Line]:
    for path in _files(kind):
        with path.open("rb") as stream:
            for line in stream:
                try:
                    if msgspec.json.decode(line, type=_Line).version > _FORMAT:
                        raise PlainlyError(f"{path}: a newer plainly wrote this file. Upgrade plainly to read it.")
                    yield msgspec.json.decode(line, type=line_type)
                except msgspec.DecodeError:
                    continue  # A full disk can cut a line. The other lines still count.
