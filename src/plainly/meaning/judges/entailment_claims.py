"""Turns two versions of a passage into the claims that must hold if they say the same."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from plainly.oracle.formats import outline_of
from plainly.oracle.sentence import sentences_of

_STEM_LETTERS = 5

Fits = Callable[[str, str], bool]
"""Whether the model can read this evidence and this claim whole."""


class Claim(NamedTuple):
    text: str
    evidence: str  # From the other version.
    is_new: bool  # It comes from the rewrite.


def claims_of(original: str, candidate: str, fits: Fits) -> list[Claim]:
    """One for each sentence that stands in only one version. None at all if the model cannot read one of them."""
    old, new = list(_sentences(original)), list(_sentences(candidate))
    claims = []
    for own, other in ((new, old), (old, new)):
        for sentence in own:
            if sentence in other:
                continue
            if not (evidence := _evidence(sentence, other, fits)):
                return []
            claims.append(Claim(sentence, evidence, is_new=own is new))
    return claims


def _sentences(passage: str) -> Iterator[str]:
    for block in outline_of(passage, "", "markdown").blocks:
        for sentence in sentences_of(block, passage):
            text = " ".join(sentence.shown().split())
            yield text if re.search(r"[.!?:;,][\"')”]*$", text) else f"{text}."


def _evidence(claim: str, sentences: list[str], fits: Fits) -> str:
    """The passage, less the sentences at its ends that share the fewest words with the claim, until it fits."""
    wanted = _stems(claim)
    shared = [len(wanted & _stems(sentence)) for sentence in sentences]
    if not shared:
        return ""
    start = shared.index(max(shared))
    end, evidence = start + 1, ""
    while fits(longer := " ".join(sentences[start:end]), claim):
        evidence = longer
        if end < len(sentences) and (start == 0 or shared[end] > shared[start - 1]):
            end += 1
        elif start > 0:
            start -= 1
        else:
            break
    return evidence


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in re.findall(r"\w+", text.lower())}
