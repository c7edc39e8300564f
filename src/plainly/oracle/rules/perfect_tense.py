import re
from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.lexicon import PARTICIPLE, can_be, words
from plainly.oracle.language.verb_groups import (
    HAVE,
    VerbGroup,
    group_trigger,
    is_participle,
    modifies_noun,
    spelling,
    verb_groups,
)
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._tense import TIME_CLAUSE_OPENERS, clause_opener, drop_auxiliary, extent, is_simple_statement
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


@rule(
    "perfect-tense",
    Sentence,
    levels="EEEE",
    aliases=("verb-perfect",),
    fixes="unsafe",
    trigger=group_trigger(HAVE, PARTICIPLE),
    parses=True,
)
def perfect_tense(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use the simple past or the simple present, not "have" with a participle.

    A perfect tense does not say when the action occurred, and many languages have no such form.

    Bad: The installer has created the folder.
    Good: The installer created the folder.
    """
    for group in verb_groups(sentence.parse, HAVE):
        if _is_perfect(sentence.parse, group):
            start, end = extent(sentence, group)
            message = (
                f'Replace "{sentence.shown(start, end)}" with the simple past for a finished action, '
                "or with the simple present for a state or a condition."
            )
            yield Problem(sentence.span(start, end), message, unsafe=partial(_simple_tense, sentence, group))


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
    auxiliary, verb = group
    main = group.main
    if not is_simple_statement(sentence, group) or main.tag != "VBN" or _UP_TO_NOW.search(sentence.text):
        return ()
    if auxiliary.lower not in ("has", "have") or main.with_dep("aux") != [auxiliary]:
        return ()
    is_singular, is_timeless = auxiliary.lower == "has", clause_opener(sentence.parse, group) in TIME_CLAUSE_OPENERS
    between = [word.lower for word in sentence.parse[auxiliary.i + 1 : verb.i]]
    if is_timeless and "already" in between:
        return ()
    if verb is not main:
        return _simple_passive(sentence, group, is_singular, is_timeless or main.lemma == "deprecate")
    if main.lemma in _LASTING_VERBS or "not" in between:
        return ()
    if verb.lower == verb.lemma and word_at(sentence.parse, verb.i + 1).pos == "NOUN":
        return ()  # In "The plans have set limits", the participle can describe the noun.
    tag = ("VBZ" if is_singular else "VBP") if is_timeless else "VBD"
    is_regular_past = tag == "VBD" and verb.lower.endswith("ed")
    return drop_auxiliary(sentence, group, verb.text if is_regular_past else inflect(verb.lemma, tag))


def _simple_passive(sentence: Sentence, group: VerbGroup, is_singular: bool, is_present: bool) -> Edits:
    auxiliary, been = group
    singular, plural = ("is", "are") if is_present else ("was", "were")
    form = singular if is_singular else plural
    if group.subject is None or group.subject.lower == "i" or group.main.lemma in _LASTING_VERBS:
        return ()
    breaks_before = sentence.span(been.start - 1, been.start).of(sentence.source) != " "
    removal = (been.start, been.end + 1) if breaks_before else (been.start - 1, been.end)
    return [sentence.replace(auxiliary.start, auxiliary.end, form), sentence.replace(*removal, "")]
