from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._listed import listed_problems
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import WordList
from plainly.settings import Settings

_PHRASES = WordList("narration")


@rule("narration", Sentence, levels="-WE-W", phrases=_PHRASES)
def narration(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Report the finding, not the search.

    The reader needs the result. The steps that led to it only delay the answer.

    Bad: Let me look at the log. The disk is full.
    Good: The disk is full.
    """
    return listed_problems(_PHRASES, sentence, settings, "Report what you found, not how you searched")
