"""Finds words that a candidate moved out of the oracle's sight, which is the cheap way to lose a finding."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from typing import NamedTuple

from plainly.meaning.version import Version
from plainly.oracle.document import Document
from plainly.oracle.prose import ATOM
from plainly.oracle.segmentation import parentheses

_WORD = re.compile(r"[^\W\d_]+")
_GROWTH_OF_PARENTHESIS = 4  # Room for "and so on" in the place of "etc.".


class _Sight(NamedTuple):
    unseen: list[str]  # The words in code, quotations, markup and exempt blocks.
    parentheses: list[int]  # The number of words in each.


def hiding_reasons(old: Version, new: Version) -> Iterator[str]:
    """A rule of the team can ask for a code span, or for an acronym in a parenthesis after its full name."""
    demands = [finding for finding in old.findings if finding.is_teams]
    acronyms = {f"({finding.words})" for finding in demands if finding.words.isupper()}
    before, after = _sight(old, acronyms), _sight(new, acronyms)
    if any(_is_inside_sentence(new.document, offset) for offset in new.spans[0]):
        yield "The rewrite must be whole sentences, with a full stop at its end."
    allowed = {*before.unseen, *_WORD.findall(" ".join(words for finding in demands for words in finding.wanted))}
    if hidden := [word for word in after.unseen if word not in allowed]:
        yield f'The rewrite puts "{" ".join(hidden[:6])}" into a new quotation, code span or markup. Leave it as prose.'
    if len(after.parentheses) > len(before.parentheses):
        yield "The rewrite adds a parenthesis. Put those words into a sentence of their own."
    elif sum(after.parentheses) > sum(before.parentheses) + _GROWTH_OF_PARENTHESIS * len(before.parentheses):
        yield "The rewrite moves words into a parenthesis. Put them into a sentence of their own."


def _is_inside_sentence(document: Document, offset: int) -> bool:
    sentence = document.sentence_at(offset)
    return sentence is not None and sentence.span().start < offset < sentence.span().end


def _sight(version: Version, free: Container[str]) -> _Sight:
    document, (span,) = version.document, version.spans
    unseen = list(span.of(document.source))
    sizes: list[int] = []
    first, last = (bisect_left(document.sentences, offset, key=lambda one: one.span().start) for offset in span)
    for sentence in document.sentences[first:last]:
        pairs = (pair.of(sentence.text) for pair in parentheses(sentence.text))
        sizes += [len(pair.split()) for pair in pairs if pair not in free]
        for character, start, end in zip(sentence.text, sentence.prose.starts, sentence.prose.ends, strict=True):
            if character != ATOM:
                unseen[start - span.start : end - span.start] = " " * (end - start)
    return _Sight(_WORD.findall("".join(unseen)), sizes)
