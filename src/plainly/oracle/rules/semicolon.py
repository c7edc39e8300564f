import re
from collections.abc import Iterator

from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings


@rule("semicolon", Sentence, levels="EEEE", fixes="unsafe", trigger=lambda text: ";" in text)
def semicolon(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not use a semicolon.

    A semicolon joins two statements and does not say how they relate.

    Bad: The cache is local; each node has one.
    Good: The cache is local. Each node has one.
    """
    for match in re.finditer(";", sentence.text):
        yield Problem(sentence.span(*match.span()), "Write two sentences, or make a list.")
