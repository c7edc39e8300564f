import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.lexicon import PARTICIPLE, can_be, words
from plainly.oracle.language.verb_groups import (
    HAVE,
    VerbGroup,
    after_adverbs,
    group_trigger,
    is_participle,
    modifies_noun,
    spelling,
    verb_groups,
)
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.rule import Edits, Problem, Rewording, rule
from plainly.oracle.rules._rewording import (
    hinter,
)
from plainly.oracle.rules._tense import (
    WORK_VERBS,
    clause_opener,
    drop_auxiliary,
    extent,
    is_simple_statement,
    simple_past,
)
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

_ADJECTIVES = words("""
    advanced associated automated complicated dedicated defined deprecated detailed distributed elevated embedded
    experienced extended fixed hidden integrated known limited mixed named nested outdated predefined privileged
    qualified related reserved restricted shared signed skilled sophisticated specialized structured trusted typed
    undefined unexpected unintended unlimited unused varied
""")
# With one of these, the action reaches up to the present, and the simple past says that it ended.
_UP_TO_NOW = re.compile(
    r"\b(?:since|yet|ever|never|always|so far|long|now|lately|over (?:time|the)|to date|in the (?:last|past)|"
    r"for (?:\w+ ){0,3}(?:seconds?|minutes?|hours?|days?|weeks?|months?|years?|while|time|\ufffc))\b",
    re.IGNORECASE,
)
_KIND_OF_ACCESS = re.compile(
    r"(?:(?:,|/|-|and|or) )*(?:write|execute|only|access|permissions?|privileges?|rights|scopes?|locks?|replicas?)\b"
    r"(?! (?:the|an?|one|some|part|logs?)\b)"
)
_LASTING_VERBS = words("be get have know remain stay keep live exist want become use see come go")
# These words already say that the action is complete, so the present tense loses nothing.
_END_MARKERS = words("once after until")
# "Once the job has run" is not "once the job runs", but these actions have no such middle.
_MOMENTARY_VERBS = words("""
    add approve choose clone close complete configure confirm create define delete download elapse enable end exit
    expire find finish identify install merge obtain open pass reach receive register remove return save select
    set sign start stop submit terminate update verify
""")
# In the active voice, the perfect marks a finished step. Only these verbs say that by themselves.
_ENDINGS = words("complete elapse end exit expire finish terminate")
# The participle of each is also the name of a state.
_SWITCHES = words("close disable enable install configure lock")


@rule(
    "perfect-tense",
    Sentence,
    levels="EEEE-",
    aliases=("verb-perfect",),
    fixes="unsafe",
    trigger=group_trigger(HAVE, PARTICIPLE),
    parses=True,
)
def perfect_tense(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use the simple past or the simple present, not "have" with a participle.

    A perfect tense does not say when the action occurred, and many languages have no such form.

    Bad: After the installer has finished, start the server.
    Good: After the installer finishes, start the server.
    """
    for group in verb_groups(sentence.parse, HAVE):
        if _is_perfect(sentence.parse, group):
            start, end = extent(sentence, group)
            message = (
                f'Replace "{sentence.shown(start, end)}" with the simple past for a finished action, '
                "or with the simple present for a state or a condition."
            )
            fix, hint = partial(_simple_tense, sentence, group), hinter(_hint, sentence, group)
            yield Problem(sentence.span(start, end), message, unsafe=fix, hint=hint)


def _is_perfect(parse: Parse, group: VerbGroup) -> bool:
    auxiliary, verb = group
    if verb.lower in ("been", "got", "gotten", "had"):
        return True
    if not is_participle(verb):
        return False
    after = word_at(parse, verb.i + 1)
    if word_at(parse, verb.i - 1).lower in ("since", "never", "ever", "yet") and auxiliary.text.isalpha():
        return True
    if modifies_noun(parse, verb) or (verb.lower == "read" and _KIND_OF_ACCESS.match(_words_after(parse, verb))):
        return False
    if spelling(parse, auxiliary) == "'s":  # Only an object shows that it stands for "has".
        has_object = bool(verb.with_dep("dobj")) and verb.lemma not in ("call", "name", "consider", "give")
        return has_object or verb.lower in ("become", "come", "happened", "grown")
    if spelling(parse, auxiliary) == "'d":
        return verb.tag != "VB" and verb.lower != verb.lemma
    is_adjective = verb.lower in _ADJECTIVES or (verb.lower.startswith("un") and can_be(verb.lower, "adj"))
    if is_adjective and after.pos in ("NOUN", "ADJ"):
        return verb.i > auxiliary.i + 1 and group.parser_agrees and verb.lower != "limited"
    # In "The rights that you have changed last week", only the parse shows where the relative clause ends.
    return group.parser_agrees or verb.dep not in ("acl", "ROOT") or auxiliary.dep != "relcl"


def _words_after(parse: Parse, verb: Word) -> str:
    return " ".join(word.lower for word in parse[verb.i + 1 : verb.i + 5])


def _simple_tense(sentence: Sentence, group: VerbGroup) -> Edits:
    """A perfect gives the state of today, and the past does not. So the fix is only for a few kinds of clause."""
    auxiliary, verb = group
    main = group.main
    if not is_simple_statement(sentence, group) or main.tag != "VBN" or _reaches_up_to_now(sentence, group):
        return ()
    if auxiliary.lower not in ("has", "have") or main.with_dep("aux") != [auxiliary] or main.lemma in _LASTING_VERBS:
        return ()
    if _has_more_participles(sentence.parse, main):
        return ()
    is_singular, opener = auxiliary.lower == "has", clause_opener(sentence.parse, group)
    marks_an_end = opener in _END_MARKERS
    if verb is not main:
        is_state = main.lemma == "deprecate" or (opener in ("if", "when", "unless") and main.lemma in _SWITCHES)
        is_done = opener in ("once", "until") and main.lemma in _MOMENTARY_VERBS | _SWITCHES
        return _present_passive(sentence, group, is_singular) if is_state or is_done else ()
    if word_at(sentence.parse, verb.i + 1).pos in ("NOUN", "PROPN", "ADJ") and not marks_an_end:
        return ()  # In "We have set limits", the participle can describe the noun.
    if marks_an_end and main.lemma in _ENDINGS:
        return drop_auxiliary(sentence, group, inflect(verb.lemma, "VBZ" if is_singular else "VBP"))
    if _is_own_report(group):
        return drop_auxiliary(sentence, group, verb.text if verb.lower.endswith("ed") else inflect(verb.lemma, "VBD"))
    return ()


def _hint(sentence: Sentence, group: VerbGroup) -> Iterator[Rewording]:
    """Only for a past perfect, which says nothing about today. After "if", it tells of a thing that did not occur."""
    is_past = group.auxiliary.lower == "had" and clause_opener(sentence.parse, group) not in ("if", "unless")
    if is_past and not _reaches_up_to_now(sentence, group):
        yield from simple_past(sentence, group)


def _reaches_up_to_now(sentence: Sentence, group: VerbGroup) -> bool:
    between = {word.lower for word in sentence.parse[group.auxiliary.i + 1 : group.main.i]}
    return bool(_UP_TO_NOW.search(sentence.text) or between & {"not", "n't", "already", "just", "recently"})


def _is_own_report(group: VerbGroup) -> bool:
    main, subject = group.main, group.subject
    is_own = main is group.verb and main.dep == "ROOT" and subject is not None and subject.lower in ("i", "we")
    return is_own and main.lemma in WORK_VERBS


def _has_more_participles(parse: Parse, main: Word) -> bool:
    """As in "you have cloned it, built it and pushed it". The parser often misses such a series."""
    after_joiners = (after_adverbs(parse, word.i + 1) for word in parse[main.i :] if word.lower in (",", "and", "or"))
    has_other_perfect = sum(_is_perfect(parse, group) for group in verb_groups(parse, HAVE)) > 1
    return has_other_perfect or any(is_participle(word) or word.lower in ("have", "has") for word in after_joiners)


def _present_passive(sentence: Sentence, group: VerbGroup, is_singular: bool) -> Edits:
    auxiliary, been = group
    if group.subject is None or group.subject.lower in ("i", "you", "we") or group.main.with_dep("agent"):
        return ()
    breaks_before = sentence.span(been.start - 1, been.start).of(sentence.source) != " "
    removal = (been.start, been.end + 1) if breaks_before else (been.start - 1, been.end)
    form = "is" if is_singular else "are"
    return [sentence.replace(auxiliary.start, auxiliary.end, form), sentence.replace(*removal, "")]
