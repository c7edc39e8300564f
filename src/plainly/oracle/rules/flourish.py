import re
from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.rules._listed import listed_problems
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import WordList
from plainly.settings import Settings

_PHRASES = WordList("flourish")
_FEW_WORDS = r"[\w-]+(?: [\w-]+){0,2}"
_SYMMETRY = re.compile(
    rf"^no {_FEW_WORDS}, no {_FEW_WORDS}(?:, no {_FEW_WORDS})?(?:,| ?[—–:]) ?(?:just|only|a)\b"
    rf"|^(?:less|fewer) {_FEW_WORDS}, more {_FEW_WORDS}(?=[.!]?$)"
    rf"|^more {_FEW_WORDS}, (?:less|fewer) {_FEW_WORDS}(?=[.!]?$)"
    rf"|^same {_FEW_WORDS}, different {_FEW_WORDS}(?=[.!]?$)",
    re.IGNORECASE,
)


@rule("flourish", Sentence, levels="WWEWE", is_habit=True, aliases=("stock-metaphor",), phrases=_PHRASES)
def flourish(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Say it literally, with no stock metaphor or wordplay.

    A reader must translate a figure of speech back into a fact. A balanced slogan such as "less talk, more code" has
    rhythm in the place of content.

    Bad: The parser does the heavy lifting.
    Good: The parser does most of the work.
    """
    yield from listed_problems(_PHRASES, sentence, settings, "Say literally what you mean")
    if slogan := _SYMMETRY.match(sentence.text):
        yield Problem(sentence.span(*slogan.span()), "Replace this slogan with a full sentence that states the fact.")
