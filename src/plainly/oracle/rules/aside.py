import re
from collections.abc import Iterator

from plainly.oracle.language import Word
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.segmentation import DASH, count_words, parentheses
from plainly.oracle.sentence import Sentence
from plainly.oracle.source import Span
from plainly.settings import Settings

_WORD = re.compile(rf"[\w{ATOM}]")
_GOES_ON = re.compile(rf"[, ]*[\w{ATOM}]")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_SHORTEST = 3


def _interruptions(text: str) -> list[Span]:
    """Each stretch in brackets or between two dashes that has words of the sentence on both sides."""
    first_word, dashes = _WORD.search(text), list(DASH.finditer(text))
    stretches = parentheses(text)
    if len(dashes) == 2 and not any(pair.start < dash.start() < pair.end for pair in stretches for dash in dashes):
        between = Span(dashes[0].start(), dashes[1].end())
        stretches = [between, *(pair for pair in stretches if not between.contains(pair))]
    return [
        span
        for span in stretches
        if first_word
        and first_word.start() < span.start
        and _GOES_ON.match(text, span.end)
        and count_words(span.of(text)[1:-1]) >= _SHORTEST
    ]


@rule("aside", Sentence, levels="-WEW-", aliases=("asides",), trigger=_interruptions, parses=True)
def aside(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not interrupt a sentence with a clause in dashes or parentheses.

    The reader must hold the first half of the sentence until the aside ends. A short label in parentheses passes, and
    so does a remark at the end of the sentence.

    Bad: The cache (it is local to each node) expires after an hour.
    Good: The cache expires after an hour. It is local to each node.
    """
    for span in _interruptions(sentence.text):
        if sentence.span(span.start, span.start + 1).of(sentence.source) == "[":
            continue  # An inline footnote of Pandoc.
        inside = [word for word in sentence.parse if span.start <= word.start < span.end]
        following = sentence.parse[inside[-1].i + 1 :][:1]
        splits_subject = sentence.text[span.start] != "(" and any(word.tag in _FINITE for word in following)
        if splits_subject or any(_is_subject_of_clause(word, span) for word in inside):
            first = _WORD.search(sentence.text, span.start)
            start = first.start() if first else span.start
            yield Problem(sentence.span(start, span.end), "Move this aside into a sentence of its own.")


def _is_subject_of_clause(word: Word, span: Span) -> bool:
    verbs = [word.head, *word.head.with_dep("aux", "auxpass")]
    return word.dep in ("nsubj", "nsubjpass", "expl") and any(
        verb.tag in _FINITE and word.start < verb.start < span.end for verb in verbs
    )
