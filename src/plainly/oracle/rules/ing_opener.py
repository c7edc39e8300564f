import re
from collections.abc import Iterator

from plainly.oracle.language.ing_forms import PREPOSITIONS, can_classify, is_adjective, last_noun, takes_object
from plainly.oracle.language.mood import SUBORDINATORS, is_finite
from plainly.oracle.language.verb_groups import is_ing_verb
from plainly.oracle.language.words import Parse, Word, word_at, word_over
from plainly.oracle.prose import ATOM
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_OPENER = re.compile(r"[^\w\ufffc]*+((?:[A-Za-z]{2,3}-)?[A-Za-z]+ing) ")


@rule("ing-opener", Sentence, levels="WWEE-", aliases=("gerund",), trigger=_OPENER.match, parses=True)
def ing_opener(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not start a sentence with an -ing verb.

    The reader cannot tell who acts, or whether the word is the subject, until the main verb arrives.

    Bad: Deleting the branch closes the pull request.
    Good: If you delete the branch, the pull request closes.
    """
    match = _OPENER.match(sentence.text)
    if match and _is_verb(sentence.parse, word_over(sentence.parse, match.end(1) - 1)) and not _is_title(sentence):
        message = (
            f'Do not start with "{match[1]}". Start with who acts, with "If" or "When", or with "To" and the verb.'
        )
        yield Problem(sentence.span(*match.span(1)), message)


def _is_verb(parse: Parse, word: Word) -> bool:
    if not is_ing_verb(word) or is_adjective(parse, word):
        return False
    after = word_at(parse, word.i + 1)
    if word.lower in PREPOSITIONS:  # "Following these steps gives", but not "Following these steps, run".
        verb = _main_verb(parse, word)
        return word.lower in ("following", "including", "excluding") and takes_object(parse, word) and verb is not None
    if word.lower in ("starting", "beginning") and after.lower in ("with", "from", "in") and word.dep != "csubj":
        return False
    if after.lower in ("and", "or") and is_ing_verb(word_at(parse, word.i + 2)):
        return _is_verb(parse, parse[word.i + 2])
    if after.text == ATOM and word_at(parse, after.i + 1).tag == "NNS":
        return _has_bare_object(parse, word)
    if takes_object(parse, word) or (after.text == "(" and word.with_dep("dobj")):
        return True
    if (is_finite(after) and after.tag != "VBD") or after.lower == "of" or after.pos in ("PUNCT", "CCONJ", "SYM"):
        return False
    if after.pos in ("NOUN", "PROPN", "ADJ"):
        return _has_bare_object(parse, word)
    if after.pos == "ADV":
        return not is_finite(word_at(parse, after.i + 1))
    return word.tag == "VBG"


def _main_verb(parse: Parse, subject: Word) -> Word | None:
    """The next finite verb, unless a comma or another clause comes first."""
    for word in parse[subject.i + 2 :]:
        if word.text == "," or word.lower in SUBORDINATORS or word.lower in ("you", "we"):
            return None
        if is_finite(word):
            return word
    return None


def _has_bare_object(parse: Parse, word: Word) -> bool:
    """Agreement decides where it can: "Running tests is slow", but "Running tests are slow"."""
    verb, is_plural = _main_verb(parse, word), last_noun(parse, word).tag == "NNS"
    if verb and (verb.tag == "VBP" or verb.lower == "were"):
        return False
    if verb and is_plural and (verb.tag == "VBZ" or verb.lower == "was"):
        return True
    if can_classify(parse, word):
        return word.dep == "csubj" and parse[word.i + 1].pos != "NOUN"
    return (is_plural and verb is not None) or word.tag == "VBG" or word.dep not in ("compound", "amod")


def _is_title(sentence: Sentence) -> bool:
    """As in a list of links to pages such as "Getting started"."""
    return sentence.text[-1] not in ".!?:" and not any(word.tag in ("VBZ", "VBP", "MD") for word in sentence.parse)
