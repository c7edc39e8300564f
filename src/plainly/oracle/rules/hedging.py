from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._listed import listed_problems
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import WordList
from plainly.settings import Settings

_PHRASES = WordList("hedging")


@rule("hedging", Sentence, levels="WWEEE", fixes="unsafe", phrases=_PHRASES)
def hedging(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """State the fact with no hedge before it.

    A phrase such as "it is worth noting that" delays the fact and adds nothing to it. A real doubt is a fact, so
    "probably" passes.

    Bad: It is worth noting that the cache is local.
    Good: The cache is local.
    """
    return listed_problems(_PHRASES, sentence, settings, "State the fact directly")
