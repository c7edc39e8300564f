"""Finds facts in a text. Its model is not that of the entailment judge, so no check grades its own work."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from plainly.meaning.judges.entailment_model import EntailmentModel

MODEL = "facebook/bart-large-mnli"
FOUND = 0.5  # Above this probability, entailment is more likely than the two other labels together.

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*(?:\n|(?=[-*#]|\d+[.)] ))")
_EXCERPT_SENTENCES = (1, 2, 3)
_STEM_LETTERS = 5

Entails = Callable[[str, str], float]
"""The probability that a text entails a fact."""


def load_model() -> Entails:
    model = EntailmentModel(MODEL)

    @cache
    def entails(text: str, fact: str) -> float:
        return model.probabilities([(text, fact)])[text, fact] if model.fits(text, fact) else 0.0

    return entails


def support(text: str, fact: str, entails: Entails) -> float:
    """The best probability that an excerpt of the text gives. It stops at the first one that entails the fact.

    The model learned from short premises. In a whole document, it can miss a fact that stands there word for word.
    """
    best = 0.0
    for excerpt in _excerpts(text, fact):
        if (best := max(best, entails(excerpt, fact))) > FOUND:
            break
    return best


def _excerpts(text: str, fact: str) -> Iterator[str]:
    """For each size, the run of sentences that shares the most words with the fact."""
    sentences = [" ".join(part.split()) for part in _SENTENCE_END.split(text) if part.strip()]
    wanted = _stems(fact)
    for size in _EXCERPT_SENTENCES:
        runs = (" ".join(sentences[first : first + size]) for first in range(len(sentences) - size + 1))
        if best := max(runs, key=lambda run: len(wanted & _stems(run)), default=""):
            yield best


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in re.findall(r"\w+", text.lower())}
