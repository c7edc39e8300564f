from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._listed import listed_problems
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import WordList
from plainly.settings import Settings

_PHRASES = WordList("slop-word")


@rule("slop-word", Sentence, levels="EEEEE", is_habit=True, fixes="unsafe", phrases=_PHRASES)
def slop_word(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use the plain word, not the inflated one.

    Words such as "leverage", "utilize" and "simply" add weight and no meaning. A technical sense passes, as in
    "test harness" or "a leading underscore".

    Bad: The worker simply leverages a plethora of caches.
    Good: The worker uses many caches.
    """
    return listed_problems(_PHRASES, sentence, settings, "Use a plain word, or delete it")
