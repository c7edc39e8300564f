import re
from collections.abc import Iterator

from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.oracle.wordlists import WordList
from plainly.settings import Settings

_PHRASES = WordList("stock-opening")
_LEAD = re.compile(rf"[^\w{ATOM}]*(?:(?:And|But|So|Now|Next|Well),? )?")


@rule("stock-opening", Sentence, levels="WWWWE", is_habit=True, phrases=_PHRASES)
def stock_opening(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Open a sentence with its subject, not with a stock phrase.

    A phrase such as "in today's fast-paced world" fits each page, so it says nothing about this one.

    Bad: Let's dive into how the router matches a path.
    Good: The router matches a path in two steps.
    """
    first = next(_PHRASES.matcher(settings.words).find(sentence), None)
    if first and _LEAD.fullmatch(sentence.text, 0, first.start):
        message = f'Drop the stock opening "{sentence.shown(first.start, first.end)}". Start with the fact.'
        yield Problem(sentence.span(first.start, first.end), message, is_minor=first.entry.minor)
