from collections.abc import Iterator
from functools import partial

from plainly.oracle.language.inflection import inflect
from plainly.oracle.language.ing_forms import can_classify, is_adjective, is_compound_noun
from plainly.oracle.language.lexicon import words
from plainly.oracle.language.verb_groups import (
    BE,
    VerbGroup,
    after_adverbs,
    group_trigger,
    is_ing_verb,
    is_participle,
    verb_groups,
)
from plainly.oracle.language.words import Parse, Word, word_at
from plainly.oracle.rule import Edits, Problem, rule
from plainly.oracle.rules._tense import clause_opener, drop_auxiliary, extent, is_simple_statement
from plainly.oracle.sentence import Sentence
from plainly.settings import Settings

# After one of these subjects, the -ing word names the thing: "The first step is installing the tool".
_NAMING_SUBJECTS = words("""
    advantage aim alternative approach benefit capability cause challenge difference downside drawback example
    exception fix focus goal hobby
    idea key minimum mistake objective option part pitfall point practice priority purpose
    reason responsibility solution step strategy technique thing trick use way workaround
""")
_OPEN_CLAUSES = words("if when whenever unless whether")
_STATE_VERBS = words("use rely depend expect experience")
# The simple present of these verbs means something else, or is not English.
_ACTIVITY_VERBS = words("be come do go happen look wonder talk think struggle speak ask miss wait")


@rule(
    "progressive-tense",
    Sentence,
    levels="EWEE",
    aliases=("verb-progressive",),
    fixes="unsafe",
    trigger=group_trigger(BE, r"(?!\w*thing\b|during\b|string\b)(?:\w+-)?\w+in[g']"),
    parses=True,
)
def progressive_tense(sentence: Sentence, settings: Settings) -> Iterator[Problem]:
    """Use a simple tense, not "be" with an -ing verb.

    An -ing word can be a verb, a noun or an adjective. A simple tense is shorter and has one reading.

    Bad: If you are using a proxy, set the port.
    Good: If you use a proxy, set the port.
    """
    for group in verb_groups(sentence.parse, BE):
        if _is_progressive(sentence.parse, group):
            start, end = extent(sentence, group)
            message = (
                f'Replace "{sentence.shown(start, end)}" with a simple tense. '
                'If it matters that the action continues, add "now" or "still", or write "is in progress".'
            )
            yield Problem(sentence.span(start, end), message, unsafe=partial(_simple_tense, sentence, group))


def _is_progressive(parse: Parse, group: VerbGroup) -> bool:
    auxiliary, verb = group
    if not is_ing_verb(verb) or auxiliary.lower == "being" or is_adjective(parse, verb):
        return False
    after = word_at(parse, verb.i + 1)
    if verb.lower == "going" and after.lower == "to" and word_at(parse, verb.i + 2).tag in ("VB", "RB", ".", ""):
        return False
    if verb.lower == "being" and is_participle(after_adverbs(parse, verb.i + 1)):
        return True
    subject = group.subject
    if (subject and _names_an_action(parse, subject)) or (verb.lower, after.lower) == ("being", "able"):
        return False
    if is_compound_noun(parse, verb) and not (subject and subject.lower in ("i", "you", "we")):
        return False
    if subject and subject.lower in ("these", "those") and can_classify(parse, verb):
        return False
    if group.parser_agrees:
        return True
    if auxiliary.dep in ("relcl", "ccomp", "csubj") and verb.dep not in ("xcomp", "acomp", "attr"):
        return verb.tag == "VBG" and verb.dep != "advcl"
    return verb.tag == "VBG" or (not verb.text.istitle() and after.pos != "NOUN")


def _names_an_action(parse: Parse, subject: Word) -> bool:
    if subject.lower == "one":  # "One of the goals is finding bugs."
        return any(word.lemma in _NAMING_SUBJECTS for word in parse[subject.i + 2 : subject.i + 6])
    if subject.dep == "csubj":
        return subject.subtree()[0].lower == "what" or subject.tag == "VBG"
    is_use_case = subject.lower == "case" and word_at(parse, subject.i - 1).lower == "use"
    return is_use_case or subject.dep == "expl" or subject.lower in _NAMING_SUBJECTS


def _simple_tense(sentence: Sentence, group: VerbGroup) -> Edits:
    auxiliary, verb = group
    if not is_simple_statement(sentence, group) or verb is not group.main or verb.lemma in _ACTIVITY_VERBS:
        return ()
    helpers = [word.lower for word in verb.with_dep("aux")]
    if helpers == ["will", "be"] and verb.lemma in _STATE_VERBS:
        return drop_auxiliary(sentence, group, verb.lemma)
    if helpers not in (["is"], ["are"], ["am"]):
        return ()
    # In a main clause, "we are fixing it" is about now, and "we fix it" is about a habit.
    if verb.lemma not in _STATE_VERBS and not (
        clause_opener(sentence.parse, group) in _OPEN_CLAUSES or verb.dep == "relcl"
    ):
        return ()
    is_reader = group.subject is not None and group.subject.lower == "you"
    if verb.lemma not in (*_STATE_VERBS, "respond", "work") and not is_reader and not verb.with_dep("dobj"):
        return ()  # "If a backup is running" is about this moment, and "If a backup runs" is not.
    is_singular = auxiliary.lower == "is"
    between = [word.lower for word in sentence.parse[auxiliary.i + 1 : verb.i]]
    if {"actively", "still", "always", "constantly"} & {*between}:
        return ()
    if "not" not in between:
        return drop_auxiliary(sentence, group, inflect(verb.lemma, "VBZ") if is_singular else verb.lemma)
    if between[0] != "not":
        return ()
    helper = sentence.replace(auxiliary.start, auxiliary.end, "does" if is_singular else "do")
    return [helper, sentence.replace(verb.start, verb.end, verb.lemma)]
