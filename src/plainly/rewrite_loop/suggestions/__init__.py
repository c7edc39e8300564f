"""Exact wordings for a small model, which copies a sentence when it gets only a general rule.

A suggestion is a guess from the parse, and less sure than an unsafe fix. So it never goes into a text by itself:
a writer takes it or mends it, and the referee judges the result.
"""

from collections.abc import Callable, Iterator

from plainly.oracle.finding import Finding
from plainly.oracle.language.words import Word
from plainly.oracle.sentence import Sentence
from plainly.rewrite_loop.suggestions import clauses, modals, tenses
from plainly.rewrite_loop.suggestions.forms import Rewording

_SUGGESTERS: dict[str, Callable[[Sentence, list[Word]], Iterator[Rewording]]] = {
    "banned-modal": modals.plain_modal,
    "perfect-tense": tenses.simple_tense,
    "progressive-tense": tenses.simple_tense,
    "ing-clause": clauses.own_sentence,
    "long-sentence": clauses.split,
    "trailing-condition": clauses.condition_first,
}


def suggestions(finding: Finding, sentence: Sentence) -> list[Rewording]:
    suggest = _SUGGESTERS.get(finding.rule)
    if suggest is None or sentence.text.endswith("?"):
        return []
    at_fault = [word for word in sentence.parse if sentence.span(word.start, word.end).overlaps(finding.span)]
    return list(suggest(sentence, at_fault)) if at_fault else []
