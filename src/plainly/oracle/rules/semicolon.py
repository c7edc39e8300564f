import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language import parse
from plainly.oracle.language.mood import is_full_clause
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._wording import takes_a_capital
from plainly.oracle.segmentation import parentheses
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

# Not the one in a wink, in "TL;DR", or at the end of an entity that plain text shows as it is.
_SEMICOLON = re.compile(r"&#?\w{1,10};|(?<!\S);-?[)DP](?!\w)|\btl;dr\b|(?P<mark>;)", re.IGNORECASE)
_LIST_ITEM = re.compile(r" (?:and|or|nor|which|while|whereas|because|e\.g\.|i\.e\.)(?!\w)")
_CONDITION = re.compile(r"\W*(?:if|when|unless|otherwise|else)\b", re.IGNORECASE)
_MOST_CLAUSES = 4
_REACH = 80
_LONGEST_VALUE = 6  # In words.


@rule("semicolon", Sentence, levels="EEEE-", fixes="unsafe", trigger=lambda text: ";" in text)
def semicolon(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not use a semicolon.

    A semicolon makes one long sentence from two short ones, and does not say how they relate.

    Bad: The cache is local; each node has one.
    Good: The cache is local. Each node has one.
    """
    for match in _SEMICOLON.finditer(sentence.text):
        if match["mark"] and not _is_in_a_value(sentence, match.start()):
            message = "Remove the semicolon. Write two sentences, or use commas or a list for a series."
            yield Problem(sentence.span(*match.span()), message, unsafe=partial(_split, sentence, match.start()))


def _is_in_a_value(sentence: Sentence, index: int) -> bool:
    """As in `[u8; 32]`, `text/html; charset=utf-8`, `a;b;c` and "(Lee 2019; Park 2021)"."""
    left, right = sentence.text[max(index - _REACH, 0) : index], sentence.text[index + 1 : index + _REACH]
    if re.search(r"[\[{<][^\[\]{}<>]*$", left) and re.match(r"[^\[\]{}<>]*[\]}>]", right):
        inside = re.split(r"[\[{<]", left)[-1] + re.split(r"[\]}>]", right)[0]
        return len(inside.split()) <= _LONGEST_VALUE
    if re.search(r"\([^()]*[A-Za-z.,] (?:19|20)\d\d[a-z]?$", left) and re.match(r" [A-Z][^()]* (?:19|20)\d\d", right):
        return True
    start = sentence.span(index, index + 1).start
    before, after = sentence.source[max(start - _REACH, 0) : start], sentence.source[start + 1 : start + _REACH]
    if re.match(r"[^\s<&*_\\]", after) and left[-1:].strip():
        return bool(re.search(r"\d$|;\S*$", left) or re.match(r"\d|\S*[;=]", after) or ATOM in left[-1:] + right[:1])
    return bool(re.match(r" [\w-]+=", after) or (re.search(r"(?<![`\w-])[\w-]+=[^\s`]+$", before) and _is_flag(after)))


def _is_flag(after: str) -> bool:
    """The attribute of a header, such as "Secure" or "includeSubDomains"."""
    return bool(re.match(r" [a-z]*[A-Z]\w", after))


def _split(sentence: Sentence, index: int) -> Edits:
    text = sentence.text
    if text.count(";") >= _MOST_CLAUSES or not text.startswith("; ", index):
        return ()
    if text[0].islower() or not text.endswith((".", ":", "!")):  # A note in fragments stays one note.
        return ()
    before, after = text[:index], text[index + 1 :]
    if (
        any(pair.start < index < pair.end for pair in parentheses(text))
        or before.count("[") > before.count("]")
        or before.endswith(" ")
        or ": " in before
        or _LIST_ITEM.search(after[:12])
    ):
        return ()
    if _CONDITION.match(before) and not _CONDITION.match(after):
        return ()  # The condition can govern the second clause too.
    if not all(is_full_clause(parse(clause.strip(" .") + ".")) for clause in text.split(";")):
        return ()
    second = parse(after.partition(";")[0].strip(" .") + ".")
    stop = sentence.replace(index, index + 1, ".")
    if second[0].text == ATOM or second[0].text[0].isupper():
        return [stop]
    capital = sentence.replace(index + 2, index + 3, second[0].text[0].upper())
    return [stop, capital] if takes_a_capital(second, second[0]) else ()
