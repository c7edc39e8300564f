from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._listed import listed_problems
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import WordList
from plainly.settings import Settings

_PHRASES = WordList("phrasal-verb", splits=True)


@rule("phrasal-verb", Sentence, levels="WWWE-", fixes="unsafe", phrases=_PHRASES)
def phrasal_verb(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use a verb of one word, not a phrasal verb.

    The parts of a phrasal verb do not show its meaning, so it is hard for a reader with another first language. Terms
    of art pass, such as "log in", "set up" and "roll back".

    Bad: The script spins up a worker and gets rid of the old one.
    Good: The script starts a worker and removes the old one.
    """
    return listed_problems(_PHRASES, sentence, settings, "Use a verb of one word")
