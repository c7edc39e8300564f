import re
from collections.abc import Iterator

from plainly.oracle.language.ing_forms import PREPOSITIONS, is_adjective, is_compound_noun, takes_object
from plainly.oracle.language.lexicon import any_of, words
from plainly.oracle.language.mood import CLAUSE_BREAKS, SUBORDINATORS, is_finite
from plainly.oracle.language.verb_groups import is_ing_verb
from plainly.oracle.language.words import Parse, Word, is_hyphenated, word_at, word_over
from plainly.oracle.rule import Problem, rule
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_ADVERB = r"(?:\w+ly|thus|thereby|hence|therefore|often|sometimes|always|never|not|also|just|even|still|in turn)"
_AFTER_COMMA = re.compile(rf", (?:{_ADVERB} ){{0,2}}(?!{any_of(PREPOSITIONS)}\b|\w*thing\b)([a-z]+ing)(?![\w-])")
_LIST_ENDS = words(", and or etc etc. . ) / &")
_LIST_OPENERS = words("as like including for by of about include includes involves")


@rule("ing-clause", Sentence, levels="EEEE", trigger=_AFTER_COMMA.search, parses=True)
def ing_clause(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Do not hang an -ing clause on a sentence.

    Such a clause has no subject and no tense. The reader must guess whether it is a result, a method or a next step.

    Bad: The client caches each answer, making the next call fast.
    Good: The client caches each answer. This makes the next call fast.
    """
    for match in _AFTER_COMMA.finditer(sentence.text):
        comma, verb = word_over(sentence.parse, match.start()), word_over(sentence.parse, match.start(1))
        if _hangs_on(sentence.parse, comma, verb):
            message = f'End the sentence before "{verb.text}". Write the rest as a sentence with its own subject.'
            yield Problem(sentence.span(verb.start, verb.end), message)


def _hangs_on(parse: Parse, comma: Word, verb: Word) -> bool:
    if not is_ing_verb(verb) or is_hyphenated(parse, verb) or is_adjective(parse, verb):
        return False
    if word_at(parse, verb.i + 1).lower in _LIST_ENDS or is_compound_noun(parse, verb):
        return False
    if verb.dep in ("amod", "compound") and not takes_object(parse, verb) and verb.head.dep in ("conj", "appos"):
        return False
    return not _is_list_item(parse, comma, verb) and not _is_subject(parse, comma, verb)


def _is_list_item(parse: Parse, comma: Word, verb: Word) -> bool:
    """As in "It helps with reading files, writing logs, and sending mail"."""
    earlier = [word for word in parse[: comma.i] if is_ing_verb(word) and word.dep not in ("amod", "compound")]
    if earlier and verb.dep in ("conj", "appos") and is_ing_verb(verb.head):
        return True
    later = parse[verb.i + 1 :]
    goes_on = any(word.lower in ("and", "or", ",") and is_ing_verb(word_at(parse, word.i + 1)) for word in later)
    if earlier and goes_on:
        return True
    is_noun_item = verb.dep in ("conj", "appos") and verb.head.pos in ("NOUN", "PROPN")
    return is_noun_item and any(word.lower in ("and", "or", "etc", "etc.") for word in later)


def _is_subject(parse: Parse, comma: Word, verb: Word) -> bool:
    """As in "On Linux, running the script needs root"."""
    if verb.dep in ("csubj", "csubjpass", "nsubj", "nsubjpass") and not _ends_main_clause(parse, comma):
        return True
    if _ends_main_clause(parse, comma):
        return word_at(parse, comma.i - 1).lower in ("example", "instance", "however", "so", "and", "but")
    for word in parse[verb.i + 1 :]:
        if word.text == ",":
            return word_at(parse, word.i + 1).pos not in ("VERB", "AUX") and not any(map(is_finite, parse[: comma.i]))
        if is_finite(word):
            return True
    return False


def _ends_main_clause(parse: Parse, comma: Word) -> bool:
    subordinate = found = False
    for word in parse[: comma.i]:
        if word.text in CLAUSE_BREAKS - {"(", ")"}:
            subordinate = found = False
        elif word.text == ",":
            subordinate = False
        elif word.lower in SUBORDINATORS or word.tag in ("WP", "WRB"):
            subordinate = True
        elif not subordinate and (is_finite(word) or (word.tag == "VB" and word.dep == "ROOT")):
            found = True
    return found
