"""The text that one arm gave for one input."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from evals.common.store import ResultStore
from plainly.errors import PlainlyError
from plainly.oracle.engine import examine
from plainly.rewrite_loop.referee.state import Refusal
from plainly.settings import Settings
from plainly.writer_protocol import Usage


class Graded(msgspec.Struct, frozen=True):
    text: str
    words: int
    errors: list[str]  # The rule of each blocking finding.


class Trial(msgspec.Struct, frozen=True):
    source: Graded  # The draft or the prompt.
    result: Graded
    seconds: float
    usage: Usage
    attempts: int = 0
    blocks: int = 0  # How often a gate stopped the agent.
    refusals: tuple[Refusal, ...] = ()
    fault: str | None = None  # Why the arm gave no new text.
    facts: tuple[str, ...] = ()  # What a prompt tells the reply to say.


def grade(text: str, settings: Settings) -> Graded:
    report = examine(text, "text.md", settings)
    errors = [finding.rule for finding in report.findings if settings.blocks(finding.severity)]
    return Graded(text, report.document.word_count, errors)


def arm_file(folder: Path, arm: str) -> Path:
    return folder / f"{arm}.jsonl"


@dataclass(frozen=True)
class Experiment:
    """The stored trials of the inputs that all arms finished. Only on those can a reader compare the arms."""

    ids: list[str]
    arms: Mapping[str, list[Trial]]  # In the order of the ids.
    origins: Mapping[str, str]

    @property
    def size(self) -> int:
        return len(self.ids)


def read_experiment(folder: Path, arms: Iterable[str]) -> Experiment:
    stores = {arm: store for arm in arms if (store := ResultStore(arm_file(folder, arm), Trial)).results}
    first = next((store.results for store in stores.values()), {})
    shared = [
        key
        for key in sorted(first)
        if all(key in store and store.results[key].source.text == first[key].source.text for store in stores.values())
    ]
    if not shared:
        raise PlainlyError(f"{folder}: no input has a result in all arms. Use the command `run` first.")
    return Experiment(
        shared,
        {arm: [store.results[key] for key in shared] for arm, store in stores.items()},
        {arm: f"{store.origin} Setup: `{msgspec.json.encode(store.setup).decode()}`" for arm, store in stores.items()},
    )
