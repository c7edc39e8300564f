import re
from collections.abc import Iterator
from itertools import takewhile

from plainly.oracle.language.agreement import is_singular, pronoun_for, subject_of
from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.ing_forms import PREPOSITIONS, is_adjective, is_compound_noun, takes_object
from plainly.oracle.language.lexicon import any_of, verb_of, words
from plainly.oracle.language.mood import CLAUSE_BREAKS, SUBORDINATORS, is_finite, is_instruction
from plainly.oracle.language.verb_groups import after_adverbs, is_ing_verb
from plainly.oracle.language.words import Parse, Word, is_hyphenated, word_at, word_over
from plainly.oracle.rule import Problem, Rewording, rule
from plainly.oracle.rules._rewording import (
    hinter,
    new_sentence,
    shared_verbs,
)
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_ADVERB = r"(?:\w+ly|thus|thereby|hence|therefore|often|sometimes|always|never|not|also|just|even|still|in turn)"
_AFTER_COMMA = re.compile(rf", (?:{_ADVERB} ){{0,2}}(?!{any_of(PREPOSITIONS)}\b|\w*thing\b)([a-z]+ing)(?![\w-])")
_LIST_ENDS = words(", and or etc etc. . ) / &")
_GERUND_JOBS = ("pcomp", "xcomp", "csubj", "pobj", "dobj")
_CLAUSE_TAKERS = words("meaning implying ensuring indicating suggesting showing saying confirming guaranteeing")
_CONNECTIVES = words("however and or but therefore also finally otherwise e.g. i.e.")
_RESULT_VERBS = words("""
    add allow avoid bring cause create enable ensure force give help improve increase indicate keep lead leave let lower
    make mean prevent produce provide push put raise reduce remove result save suggest trigger
""")


@rule("ing-clause", Sentence, levels="EEEE-", trigger=_AFTER_COMMA.search, parses=True)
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
            yield Problem(
                sentence.span(verb.start, verb.end), message, hint=hinter(_own_sentence, sentence, comma, verb)
            )


def _hangs_on(parse: Parse, comma: Word, verb: Word) -> bool:
    if not is_ing_verb(verb) or is_hyphenated(parse, verb) or is_adjective(parse, verb):
        return False
    if word_at(parse, verb.i + 1).lower in _LIST_ENDS or is_compound_noun(parse, verb):
        return False
    in_series = verb.head.dep in ("conj", "appos") or word_at(parse, comma.i - 1).dep == "amod"
    if verb.dep in ("amod", "compound") and in_series and not takes_object(parse, verb):
        return False
    is_listed = _follows_short_item(parse, comma, verb) or _is_list_item(parse, comma, verb)
    return not is_listed and not _is_subject(parse, comma, verb)


def _follows_short_item(parse: Parse, comma: Word, verb: Word) -> bool:
    """As in "Use it for code, notes, writing projects, or data"."""
    item = list(takewhile(lambda word: word.text != ",", reversed(parse[: comma.i])))
    is_short_item = len(item) < min(comma.i, 4) and all(word.pos in ("NOUN", "PROPN", "ADJ") for word in item)
    list_goes_on = any(word.lower in (",", "and", "or") for word in parse[verb.i :])
    return is_short_item and list_goes_on and not takes_object(parse, verb)


def _is_list_item(parse: Parse, comma: Word, verb: Word) -> bool:
    """As in "It helps with reading files, writing logs, and sending mail"."""
    later = parse[verb.i + 1 :]
    is_joined = verb.dep in ("conj", "appos")
    if is_joined and verb.head.pos in ("NOUN", "PROPN") and not is_ing_verb(verb.head):
        return not takes_object(parse, verb) and any(word.lower in ("and", "or", "etc", "etc.") for word in later)
    follows_gerund = any(word.tag == "VBG" and word.dep in _GERUND_JOBS for word in parse[: comma.i])
    if not (follows_gerund or (is_joined and is_ing_verb(verb.head))):
        return False
    next_items = [after_adverbs(parse, word.i + 1) for word in later if word.lower in ("and", "or", ",")]
    goes_on = any(item.lower in ("etc", "etc.") or (is_ing_verb(item) and item.pos == "VERB") for item in next_items)
    return goes_on or (
        is_joined and any(word.lower in ("and", "or") and word_at(parse, word.i - 1).text == "," for word in later)
    )


def _is_subject(parse: Parse, comma: Word, verb: Word) -> bool:
    """As in "On Linux, running the script needs root"."""
    first, second = word_at(parse, comma.i - 2).lower, word_at(parse, comma.i - 1).lower
    if second in _CONNECTIVES or f"{first} {second}" in ("for example", "for instance", "that is"):
        return True
    has_predicate = False
    for word in parse[verb.i + (2 if word_at(parse, verb.i + 1).lower == "so" else 1) :]:
        if word.text == "," or word.text in CLAUSE_BREAKS - {"(", ")"} or word.lower in SUBORDINATORS:
            break
        has_predicate = has_predicate or is_finite(word)
    is_parsed_so = verb.dep in ("csubj", "csubjpass", "nsubj", "nsubjpass")
    if _ends_main_clause(parse, comma):
        return has_predicate and is_parsed_so and verb.lower not in _CLAUSE_TAKERS
    return has_predicate or is_parsed_so or parse[0].tag in ("IN", "TO", "WRB")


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


def _own_sentence(sentence: Sentence, comma: Word, verb: Word) -> Iterator[Rewording]:
    parse = sentence.parse
    earlier = [word for word in parse[: comma.i] if word.pos in ("VERB", "AUX")]
    main = next((word for word in reversed(earlier) if word.dep in ("ROOT", "conj")), None)
    if not (main := main or next(filter(is_finite, earlier), None)):
        return
    tenses = {word.tag for word in earlier} & {"VBD", "VBZ", "VBP"}
    is_past = tenses == {"VBD"} or next(iter(main.with_dep("aux", "auxpass")), main).tag == "VBD"
    # After "I saw that the job runs", the clause is about the job.
    has_inner_clause = any(word.dep == "ccomp" or word.lower == "that" for word in parse[main.i + 1 : comma.i])
    actor = subject_of(main)
    has_modal = any(word.tag == "MD" for word in main.with_dep("aux"))
    is_to_the_reader = is_instruction(parse) or (has_modal and actor is not None and actor.lower == "you")
    lemma = verb_of(verb.lower) or verb.lemma
    is_a_duty = lemma in ("keep", "ensure", "leave") or word_at(parse, verb.i + 1).lower == "sure"
    if is_to_the_reader and (is_a_duty or lemma not in _RESULT_VERBS):
        subject, tag = "", "VB"
    elif has_inner_clause and actor is not None and actor.tag == "PRP":
        subject, tag = "This ", "VBD" if tenses == {"VBD"} else "VBZ"
    elif lemma in _RESULT_VERBS:
        subject, tag = "This ", "VBD" if is_past else "VBZ"
    elif not main.with_dep("auxpass"):  # The subject of a passive verb is not the one that acts.
        subject, tag = f"{pronoun_for(main)} ", "VBD" if is_past else "VBZ" if is_singular(main) else "VB"
    else:
        return
    adverbs = "".join(f"{word.text} " for word in parse[comma.i + 1 : verb.i] if word.lower != "thereby")
    # A small model takes the last word of a hint for the end of the sentence, unless that word is clearly no end.
    last = parse[verb.i + 1] if word_at(parse, verb.i + 1).pos in ("DET", "ADP", "SCONJ", "PRON") else verb
    start = subject + adverbs + inflect(lemma, tag) + sentence.shown(verb.end, last.end)
    yield new_sentence(sentence, parse[comma.i - 1], last, start)
    yield from shared_verbs(sentence, verb, tag)
