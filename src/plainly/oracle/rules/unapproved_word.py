import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.document import Document
from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._listed import listed_fix, message_for
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import Entry, Matcher, WordList, tokens_of
from plainly.settings import Settings
from plainly.settings.prose import ListChange

_PHRASES = WordList("unapproved-word", is_vocabulary=True)
_ADVICE = "Use an approved word"
_SEVERAL = re.compile(r"[,;/|(]| or ")
_ONLY_LETTERS = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@rule(
    "unapproved-word",
    Document,
    levels="---E-",
    aliases=("dictionary-not-approved-word",),
    fixes="unsafe",
    phrases=_PHRASES,
)
def unapproved_word(document: Document, settings: Settings) -> Iterator[Problem]:
    """Use approved words.

    A small vocabulary is easy to learn and to translate. The bundled list is short, and it is not the dictionary of
    ASD-STE100. `words.unapproved` replaces it. With `words.approved`, each word that is not on that list is a finding.
    Only a word of your own list has a fix, if it has one alternative.

    Bad: Obtain a token prior to the first request.
    Good: Get a token before the first request.
    """
    words = settings.words
    unapproved, change = _PHRASES.matcher(words), words.lists.get(_PHRASES.rule_id, ListChange())
    approved, own = Matcher(), {*(words.unapproved or ()), *change.add}
    for phrase in (*(words.approved or ()), *change.remove):
        if phrase not in change.add:
            approved.add(phrase, Entry(any_case=True))
    for sentence in document.sentences:
        settled = {index for match in approved.candidates(sentence.text) for index in range(match.start, match.end)}
        for match in unapproved.find(sentence):
            if not settled.issuperset(range(match.start, match.end)):
                settled.update(range(match.start, match.end))
                span, message = sentence.span(match.start, match.end), message_for(sentence, match, _ADVICE)
                has_fix = match.phrase in own and not _SEVERAL.search(match.entry.use or "")
                yield Problem(span, message, unsafe=partial(listed_fix, sentence, match) if has_fix else None)
        if words.approved is not None:
            yield from _unlisted(sentence, approved, settled)


def _unlisted(sentence: Sentence, approved: Matcher, settled: set[int]) -> Iterator[Problem]:
    for word, (start, end) in zip(*tokens_of(sentence.text), strict=True):
        if start in settled or not _ONLY_LETTERS.fullmatch(word):
            continue
        if word not in approved and not all(part in approved for part in word.removesuffix("'s").split("-")):
            message = f'"{sentence.text[start:end]}" is not on the approved list. {_ADVICE}.'
            yield Problem(sentence.span(start, end), message)
