"""The tables of the replayed days."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from evals.common.intervals import wilson
from evals.common.tables import markdown_table
from evals.day.readers import Label, Labels
from evals.day.replay import Played, Replay

_BYTES_IN_TOKEN = 4
_STOPS = ("denied", "repaired")


class ReadDay(NamedTuple):
    name: str
    replay: Replay
    bad: Labels
    justified: Labels


class _Row(NamedTuple):
    place: str
    call: Played
    bad: Label
    justified: Label | None

    @property
    def is_unjustified(self) -> bool:
        return self.justified is not None and not self.justified.yes

    @property
    def is_missed(self) -> bool:
        return self.bad.yes and self.call.outcome == "passed"


def report(days: Sequence[ReadDay], origin: str) -> str:
    groups = {day.name: [day] for day in days} | ({"All": list(days)} if len(days) > 1 else {})
    columns = [dict(_figures(group)) for group in groups.values()]
    figures = markdown_table(["Figure", *groups], [[name, *(one[name] for one in columns)] for name in columns[0]])
    faults = [
        [row.place, row.call.outcome, (row.justified or row.bad).reason]
        for row in _rows(days)
        if row.is_missed or row.is_unjustified
    ]
    listed = markdown_table(["Call", "The gates", "The reader"], faults)
    heading = "## Bad prose that passed, and objections that are not justified"
    return "\n\n".join(["# A working day", figures, heading, listed, origin]) + "\n"


def _rows(days: Sequence[ReadDay]) -> list[_Row]:
    return [
        _Row(f"{day.name} {number}", call, day.bad[number], day.justified.get(number))
        for day in days
        for number, call in enumerate(day.replay.calls, 1)
    ]


def _figures(days: Sequence[ReadDay]) -> Iterator[tuple[str, object]]:
    rows = _rows(days)
    outcomes = Counter[str](row.call.outcome for row in rows)
    yield "Prompts", sum(day.replay.turns for day in days)
    yield "Calls", len(rows)
    yield from ((f"Calls {outcome}", outcomes[outcome]) for outcome in (*_STOPS, "noted", "reported later"))
    yield "Unjustified denials and repairs", _share(rows, lambda row: row.is_unjustified and row.call.outcome in _STOPS)
    yield (
        "Unjustified notes and reports",
        _share(rows, lambda row: row.is_unjustified and row.call.outcome not in _STOPS),
    )
    yield (
        "Bad prose denied, repaired or reported",
        _share([row for row in rows if row.bad.yes], lambda row: not row.is_missed),
    )
    yield "Calls that failed", sum(not row.call.worked for row in rows)
    yield "Turns of the model added", outcomes["denied"] + sum(day.replay.refused_stops for day in days)
    yield "Tokens of all calls", _tokens(sum(row.call.size for row in rows))
    yield (
        "Tokens to write the denied calls again",
        _tokens(sum(row.call.size for row in rows if row.call.outcome == "denied")),
    )
    read = sum((Counter(day.replay.read_bytes) for day in days), Counter[str]())
    yield "Tokens added to the input", _tokens(read.total())
    yield from (
        (f"Of those, at {event}", _tokens(read[event]))
        for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop")
    )


def _share(rows: Sequence[_Row], counts: Callable[[_Row], bool]) -> str:
    hits = sum(map(counts, rows))
    return f"{hits} of {len(rows)}: {wilson(hits, len(rows)).show('.1%')}"


def _tokens(size: int) -> str:
    return f"{size // _BYTES_IN_TOKEN:,}"
