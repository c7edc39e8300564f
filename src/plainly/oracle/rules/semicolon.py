import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language import parse
from plainly.oracle.language.lexicon import can_be
from plainly.oracle.language.mood import is_full_clause
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.segmentation import parentheses
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

# Not the one in a wink, in "TL;DR", or at the end of an entity that plain text shows as it is.
_SEMICOLON = re.compile(r"&#?\w{1,10};|(?<!\S);-?[)DP](?!\w)|\btl;dr\b|(?P<mark>;)", re.IGNORECASE)
_LIST_ITEM = re.compile(r" (?:and|or|nor|which|while|whereas|because|e\.g\.|i\.e\.)(?!\w)")
_CONDITION = re.compile(r"\W*(?:if|when|unless|otherwise|else)\b", re.IGNORECASE)
_MOST_CLAUSES = 4


@rule("semicolon", Sentence, levels="EEEE", fixes="unsafe", trigger=lambda text: ";" in text)
def semicolon(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not use a semicolon.

    A semicolon makes one long sentence from two short ones, and does not say how they relate.

    Bad: The cache is local; each node has one.
    Good: The cache is local. Each node has one.
    """
    for match in _SEMICOLON.finditer(sentence.text):
        if match["mark"]:
            message = "Remove the semicolon. Write two sentences, or use commas or a list for a series."
            yield Problem(sentence.span(*match.span()), message, unsafe=partial(_split, sentence, match.start()))


def _split(sentence: Sentence, index: int) -> Edits:
    text = sentence.text
    if text.count(";") >= _MOST_CLAUSES or not text.startswith("; ", index) or text.endswith("?"):
        return ()
    before, after = text[:index], text[index + 1 :]
    if (
        any(pair.start < index < pair.end for pair in parentheses(text))
        or ": " in before
        or _LIST_ITEM.search(after[:12])
    ):
        return ()
    if _CONDITION.match(before) and not _CONDITION.match(after):
        return ()  # The condition can govern the second clause too.
    if not all(is_full_clause(parse(clause.strip(" .") + ".")) for clause in text.split(";")):
        return ()
    first = parse(after.partition(";")[0].strip(" .") + ".")[0]
    stop = sentence.replace(index, index + 1, ".")
    if first.text == ATOM or not first.text.islower():
        return [stop]
    is_name = first.pos in ("NOUN", "PROPN", "X") and not (can_be(first.lemma, "noun") or can_be(first.lemma, "verb"))
    return () if is_name else [stop, sentence.replace(index + 2, index + 3, first.text[0].upper())]
