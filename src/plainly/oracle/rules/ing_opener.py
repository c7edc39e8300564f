import re
from collections.abc import Iterator

from plainly.oracle.language.ing_forms import PREPOSITIONS, is_adjective, is_compound_noun, takes_object
from plainly.oracle.language.mood import is_finite
from plainly.oracle.language.verb_groups import is_ing_verb
from plainly.oracle.language.words import Parse, Word, word_at, word_over
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_OPENER = re.compile(r"[^\w\ufffc]*+((?:[A-Za-z]{2,3}-)?[A-Za-z]+ing) ")


@rule("ing-opener", Sentence, levels="WWEE", aliases=("gerund",), trigger=_OPENER.match, parses=True)
def ing_opener(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not start a sentence with an -ing verb.

    The reader cannot tell who acts, or whether the word is the subject, until the main verb arrives.

    Bad: Deleting the branch closes the pull request.
    Good: If you delete the branch, the pull request closes.
    """
    match = _OPENER.match(sentence.text)
    if match and _is_verb(sentence.parse, word_over(sentence.parse, match.end(1) - 1)):
        message = (
            f'Do not start with "{match[1]}". Start with who acts, with "If" or "When", or with "To" and the verb.'
        )
        yield Problem(sentence.span(*match.span(1)), message)


def _is_verb(parse: Parse, word: Word) -> bool:
    if not is_ing_verb(word) or is_adjective(parse, word):
        return False
    after = word_at(parse, word.i + 1)
    if word.lower in PREPOSITIONS and not (
        word.lower in ("following", "including", "excluding") and _leads(parse, word)
    ):
        return False
    if after.lower in ("and", "or") and is_ing_verb(word_at(parse, word.i + 2)):
        return _is_verb(parse, parse[word.i + 2])
    if takes_object(parse, word):
        return True
    if (is_finite(after) and after.tag != "VBD") or after.lower == "of" or after.pos in ("PUNCT", "CCONJ", "SYM"):
        return False
    if after.pos in ("NOUN", "PROPN", "ADJ"):
        return _has_bare_object(parse, word)
    if after.pos == "ADV":
        return not is_finite(word_at(parse, after.i + 1))
    return word.tag == "VBG"


def _leads(parse: Parse, word: Word) -> bool:
    """Whether the word is the subject, and so no preposition."""
    return word.dep == "csubj" and takes_object(parse, word)


def _has_bare_object(parse: Parse, word: Word) -> bool:
    """Agreement decides where it can: "Running tests is slow", but "Running tests are slow"."""
    verb = next((later for later in parse[word.i + 2 :] if is_finite(later) or later.text == ","), None)
    noun = word_at(parse, word.i + 1)
    while word_at(parse, noun.i + 1).pos in ("NOUN", "PROPN"):
        noun = parse[noun.i + 1]
    if verb and verb.dep not in ("relcl", "advcl") and verb.head.dep not in ("relcl", "advcl"):
        if verb.tag == "VBP" or verb.lower == "were":
            return False
        if noun.tag == "NNS" and (verb.tag == "VBZ" or verb.lower == "was"):
            return True
    return not is_compound_noun(parse, word) and (word.tag == "VBG" or word.dep not in ("compound", "amod"))
