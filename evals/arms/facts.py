"""Counts the facts that a new text lost or changed."""

import hashlib
import random
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from evals.arms.entailment import FOUND, MODEL, Entails, support
from evals.arms.trials import Trial
from evals.common.records import read_records
from evals.common.store import ResultStore
from evals.guard.pairs import Pair
from plainly.oracle.document import read_document
from plainly.settings import Settings


class Versions(NamedTuple):
    old: str
    new: str
    facts: list[str]


class Tally(NamedTuple):
    lost: list[str]
    known: int  # The facts that the model finds in the old text. No other fact counts.


class FactScores:
    """The stored scores, by the content of the text and the fact. So a text that did not change costs nothing."""

    def __init__(self, path: Path) -> None:
        self._store = ResultStore(path, float, MODEL)

    def score(self, versions: Versions, entails: Entails) -> None:
        for fact in versions.facts:
            for text in (versions.old, versions.new):
                if (key := _key(text, fact)) not in self._store:
                    self._store.add(key, round(support(text, fact, entails), 4))
                if not self._finds(text, fact):
                    break

    def tally(self, versions: Versions) -> Tally | None:
        """None if a score is not there yet."""
        if any(self._finds(versions.old, fact) is None for fact in versions.facts):
            return None
        kept = {fact: self._finds(versions.new, fact) for fact in versions.facts if self._finds(versions.old, fact)}
        return None if None in kept.values() else Tally([fact for fact in kept if not kept[fact]], len(kept))

    def _finds(self, text: str, fact: str) -> bool | None:
        score = self._store.results.get(_key(text, fact))
        return None if score is None else score > FOUND


def _key(text: str, fact: str) -> str:
    return hashlib.sha256(msgspec.json.encode([text.split(), fact])).hexdigest()[:20]


def versions_of(trial: Trial) -> Versions:
    return Versions(trial.source.text, trial.result.text, trial.facts)


def versions_of_pair(pair: Pair) -> Versions:
    """A pair has no list of facts, so each sentence of its source stands for one."""
    sentences = read_document(pair.source, "pair.md", None, Settings().check).sentences
    return Versions(pair.source, pair.rewrite, [sentence.shown() for sentence in sentences])


def sample_pairs(paths: Iterable[Path], limit: int) -> list[Pair]:
    """The same sample each time. A larger one holds each smaller one."""
    pairs = [pair for path in paths for pair in read_records(path, Pair)]
    random.Random(0).shuffle(pairs)
    return pairs[:limit]
