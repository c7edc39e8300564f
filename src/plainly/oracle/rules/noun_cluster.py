import re
from collections.abc import Iterator

from plainly.oracle.language.lexicon import any_of, can_be, words
from plainly.oracle.language.mood import is_finite
from plainly.oracle.language.words import Parse, Word, is_hyphenated, word_at
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_MOST_NOUNS = 3
_NEVER_NOUNS = words("""
    a all also an and any are as at be been but by can do does each for from has have how if in into is it its may
    more must no not of on only or other our should so some such than that the their then there these they this
    to was we were what when where which will with would you your
""")
_LONG_RUN = re.compile(rf"(?<![\w-])(?:(?!{any_of(_NEVER_NOUNS)}\b)[a-z][\w-]*+(?: |\b)){{{_MOST_NOUNS + 1}}}", re.I)


@rule("noun-cluster", Sentence, levels="---W-", trigger=_LONG_RUN.search, parses=True)
def noun_cluster(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not put more than three nouns in a row.

    In a long row of nouns, the reader cannot tell which noun describes which.

    Bad: Increase the database connection pool size limit.
    Good: Increase the size limit of the database connection pool.
    """
    for run in _noun_runs(sentence.parse):
        if _count(sentence.parse, run) > _MOST_NOUNS and _is_one_phrase(sentence.parse, run):
            start, end = run[0].start, run[-1].end
            message = f'Break up "{sentence.shown(start, end)}" with words such as "of", "for" or "in".'
            yield Problem(sentence.span(start, end), message)


def _noun_runs(parse: Parse) -> Iterator[list[Word]]:
    run: list[Word] = []
    for word in parse:
        if word.pos in ("NOUN", "PROPN") and word.text[0].isalpha():
            run.append(word)
        elif not (run and word.text == "-" and word.start == run[-1].end):
            yield run
            run = []
    yield run


def _count(parse: Parse, run: list[Word]) -> int:
    """A name of several words counts as one noun, and so does a hyphenated word."""

    def continues(word: Word) -> bool:
        before = word_at(parse, word.i - 1)
        is_name = word is not run[0] and word.text[0].isupper() and before.text[0].isupper()
        return is_name or (before.text == "-" and is_hyphenated(parse, word))

    return sum(not continues(word) for word in run)


def _is_one_phrase(parse: Parse, run: list[Word]) -> bool:
    """The tagger can take a verb for a noun: "The build server stores log files"."""
    if any(word.tag == "NNS" and word.lower.endswith("s") and can_be(word.lemma, "verb") for word in run[:-1]):
        return False
    if any(word.dep not in ("compound", "nmod") for word in run[:-1]):
        return False
    has_verb = any(is_finite(word) or word.tag == "VB" for word in parse)
    return has_verb or not (can_be(run[-1].lemma, "verb") or can_be(run[0].lower, "verb"))
