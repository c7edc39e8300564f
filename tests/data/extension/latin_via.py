import re
from collections.abc import Iterator

from plainly.oracle.rule import Problem, Rewording, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_VIA = re.compile(r"\b(via)( the)?\b")


@rule("latin-via", Sentence, levels="EEEE-", aliases=("no-via",), fixes="safe", trigger=_VIA.search)
def latin_via(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Write "through", not "via".

    The Latin word is less known.

    Bad: It goes via the proxy.
    Good: It goes through the proxy.
    """
    for match in _VIA.finditer(sentence.text):
        span = sentence.span(*match.span(1))
        fix = [sentence.replace(*match.span(1), "through")] if match[2] else []
        yield Problem(span, "Use an English word.", safe=fix, hint=lambda span=span: [Rewording(span, "via", "by")])
