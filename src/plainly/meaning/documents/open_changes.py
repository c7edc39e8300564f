"""Tells text that comes or goes as a whole from a change to the statements that stay."""

import re
from collections.abc import Iterator
from itertools import groupby

from plainly.meaning import Breach, Version, compare
from plainly.meaning.grammar.vocabulary import stem
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.settings import Settings

_TELLING_WORD = re.compile(r"\w{4,}|\d+")
_KNOWN = 0.5  # The share of its words that a sentence needs from the old passage, to count as a part of that.
_RELATED = 0.25  # With less in common, two passages are about different things.
_FEWEST_WORDS = 5  # In a heading or a cell, one other word is a change and not another subject.
_FACTS = {"added", "code", "link", "markup", "name", "number", "quotation"}  # A new "not" or "if" alters a statement.
_CONDITION = re.compile(r"(?i)\b(?:if|unless|except|only)\b")


def is_replaced(old: Version, new: Version) -> bool:
    """Whether the new passage only stands in the place of the old one."""
    olds, news = _words(old.text), _words(new.text)
    shared, fewest, mean = len(olds & news), min(len(olds), len(news)), (len(olds) + len(news)) / 2
    return fewest >= _FEWEST_WORDS and shared < min(_KNOWN * fewest, _RELATED * mean)


def open_changes(breaches: list[Breach], old: Version, new: Version, settings: Settings) -> list[Breach]:
    """The breaches that only say that a fact or a sentence came, or that a whole paragraph went."""
    # A paragraph that went can be paired with a neighbour, as if the two had merged.
    staying = [span for span in old.spans if not is_replaced(Version(old.document, [span]), new)] or old.spans
    went, old = len(staying) < len(old.spans), Version(old.document, staying, old.findings)
    spans = _without_new_sentences(old, new)
    reworded = Version(new.document, spans or new.spans)
    # The parser can miss that new words are a condition. They narrow an old statement all the same.
    is_narrowed = len(_CONDITION.findall(reworded.text)) > len(_CONDITION.findall(old.text))
    kinds = _FACTS - {"added"} if is_narrowed else _FACTS
    found = [one for one in breaches if one.kind in kinds and one.message.startswith("The rewrite added")]
    others = [breach for breach in breaches if breach not in found]
    if others and (spans or went):
        standing = {breach.kind for breach in compare(old, reworded, settings).breaches}
        # With a breach of another kind, one of those sentences was not new: it was an old one in other words.
        if standing <= {breach.kind for breach in breaches}:
            found += [breach for breach in others if breach.kind not in standing]
    elif found:
        found += [breach for breach in others if breach.kind == "meaning"]  # A judge objects to a new fact too.
    return found


def _without_new_sentences(old: Version, new: Version) -> list[Span]:
    """Empty if no sentence is new, or if all are."""
    olds, news = list(_sentences(old)), list(_sentences(new))
    kept = {sentence.shown() for sentence in olds}
    # A sentence that stays word for word has its counterpart, so no other sentence comes from it.
    reworded = _words(" ".join(kept - {sentence.shown() for sentence in news}))

    def is_old(sentence: Sentence) -> bool:
        words = _words(sentence.shown())
        return sentence.shown() in kept or (bool(reworded) and len(words & reworded) >= _KNOWN * len(words))

    runs = [(key[0], list(run)) for key, run in groupby(news, lambda one: (is_old(one), one.block.span))]
    if all(stays for stays, _ in runs):
        return []
    return [_with_markup(run) for stays, run in runs if stays]


def _with_markup(run: list[Sentence]) -> Span:
    """A link or bold text can open before the first word and close after the last one."""
    span = Span(run[0].span().start, run[-1].span().end)
    marks = [one.span for one in run[0].block.marks if one.span.overlaps(span)]
    return Span(min(one.start for one in (span, *marks)), max(one.end for one in (span, *marks)))


def _sentences(version: Version) -> Iterator[Sentence]:
    for span in version.spans:
        if paragraph := version.document.paragraph_at(span.start):
            yield from paragraph.sentences


def _words(text: str) -> set[str]:
    return {stem(word) for word in _TELLING_WORD.findall(text.casefold())}
