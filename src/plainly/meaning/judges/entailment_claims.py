"""Turns two versions of a passage into the claims that must hold if they say the same."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from plainly.meaning.judges.entailment_pronouns import with_pronoun_spelled_out
from plainly.oracle.formats import outline_of
from plainly.oracle.language import parse
from plainly.oracle.sentence import sentences_of

_STEM_LETTERS = 5

Fits = Callable[[str, str], bool]
"""Whether the model can read this evidence and this claim whole."""


class Claim(NamedTuple):
    sentence: str
    text: str  # The sentence as the model gets it.
    evidence: str  # From the other version.
    is_new: bool  # It comes from the rewrite.


def claims_of(original: str, candidate: str, fits: Fits) -> list[Claim]:
    """One for each sentence that stands in only one version. None at all if the model cannot read one of them."""
    old, new = _sentences(original), _sentences(candidate)
    claims = []
    for own, other in ((new, old), (old, new)):
        for previous, sentence in pairwise(["", *own]):
            if sentence in other:
                continue
            text = sentence
            if own is new:
                text = _without_new_actors(with_pronoun_spelled_out(text, previous) if previous else text, original)
            if not (evidence := _evidence(text, other, fits)):
                return []
            claims.append(Claim(sentence, text, evidence, is_new=own is new))
    return claims


def _without_new_actors(sentence: str, original: str) -> str:
    """An active verb needs a subject, which the writer can take from the page. The check of names decides on it."""
    for word in reversed(parse(sentence)):
        is_a_name = word.pos == "PROPN" or (word.text[0].isupper() and not word.text.istitle())
        is_whole = word.dep == "nsubj" and not word.children
        if is_a_name and is_whole and word.lower not in original.lower():
            sentence = f"{sentence[: word.start]}{'something' if word.i else 'Something'}{sentence[word.end :]}"
    return sentence


def _sentences(passage: str) -> list[str]:
    found: list[str] = []
    in_a_list = False
    flush_left = "\n".join(line.lstrip() for line in passage.splitlines())  # Or indented prose would pass for code.
    for block in outline_of(flush_left, "", "markdown").blocks:
        texts = [" ".join(sentence.shown().split()) for sentence in sentences_of(block, flush_left)]
        if texts and block.role == "item" and in_a_list:
            # An item alone is often no claim, and the condition that governs it stands in the lead-in.
            found[-1] += f"{'' if found[-1].endswith((':', '.')) else ','} {' '.join(texts).rstrip(',;')}"
        elif texts:
            found += texts
            in_a_list = texts[-1].endswith(":")
    return [text if re.search(r"[.!?:;,][\"')”]*$", text) else f"{text}." for text in found]


def _evidence(claim: str, sentences: list[str], fits: Fits) -> str:
    """The sentence that shares the most words with the claim, and as many of its neighbors as fit."""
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
